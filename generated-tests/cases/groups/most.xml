<a><first>0</first><run>1</run><run>2</run><run>3</run>
  <right>r</right><more>4</more>
  <key>a</key><key>b</key><value>5</value><key>c</key><last>true</last>
</a>
