<shop>
  <box fragile="1" weight="1"><box/><box fragile="1" weight="8.5"><glass>x</glass></box></box>
  <box><box><box weight="2"/></box></box>
  <box fragile="1" weight="1"><box/><box fragile="1" weight="8.5"><glass>x</glass></box></box>
  <box><box><box weight="2"/></box></box>
</shop>
