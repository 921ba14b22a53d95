<root>
  <text>longer than é what is held</text>
  <words>  12	345 <!-- c --> 6&#55;8
    9 </words>
  <bytes>QUJD REVG
R0g=</bytes>
  <numbers> 1 22<![CDATA[2]]>  -333 4444 </numbers>
  <digest> 0123456789abcdef </digest>
  <line>twelve	é..&#10;.</line>
  <text>short</text>
</root>
