<a>
  <price>0.01</price>
  <price>999.990</price>
  <code>AB-1</code>
  <code>ZZ-٤٥</code>
  <short>é€😀</short>
  <colour> sky  blue </colour>
  <colour>red</colour>
  <ratio>0</ratio>
  <ratio>0.999</ratio>
  <recent>2000-01-02</recent>
</a>
