<crew><mate>A</mate><mate>B</mate><ship>Pearl</ship><mate>C</mate><sailor>D</sailor></crew>
