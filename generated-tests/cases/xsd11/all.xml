<crew>
  <guest>Ann</guest>
  <mate>Bo</mate>
  <ship>Pearl</ship>
  <hold><guest>Ann</guest></hold>
  <guest>Cy</guest>
  <sailor>Di</sailor>
</crew>
