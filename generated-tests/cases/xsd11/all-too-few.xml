<crew><sailor>Di</sailor><ship>Pearl</ship></crew>
