<root>
  <parent name="a"><title>first</title><item>1</item><item>2</item><note>after</note></parent>
  <parent name="b"><title>kept, since it has no record</title></parent>
  <text>kept</text>
  <parent name="c"><title>third</title><item>3</item></parent>
  <parent name="d"><title>fourth</title><item>4</item><item>five</item><item>6</item></parent>
  <parent name="e"><title>fifth</title><item>7</item></parent>
</root>
