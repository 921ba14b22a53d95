<shop>
  <range min="1" max="1.0"/>
  <range max="5"></range>
  <wide min="-3" max="40"/>
  <range min="2" max="7"/>
  <range min="1" max="1.0"/>
  <range max="5"></range>
  <wide min="-3" max="40"/>
  <range min="2" max="7"/>
</shop>
