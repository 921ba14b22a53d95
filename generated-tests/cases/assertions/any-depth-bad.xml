<shop>
  <box><box fragile="1"><box/><box fragile="1"><glass>x</glass></box></box></box>
  <box weight="5"><box><box weight="5"/></box></box>
  <box><x:a xmlns:x="urn:x"><x:glass/></x:a></box>
</shop>
