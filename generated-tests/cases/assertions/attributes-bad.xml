<shop strict="1">
  <range min="10" max="9.5"/>
  <range max="-1"/>
  <range min="1" max="2"/>
  <wide min="5" max="4"/>
  <wide min="4" max="4"/>
  <range min="x" max="1"/>
</shop>
