<shop xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
  <field kind="number">a</field>
  <field kind="number">13</field>
  <field kind="1">7</field>
  <field kind="gone">7</field>
  <field kind="number" xsi:type="Field">7</field>
  <shelf kind="number"><shelf><field>1</field><field>2</field><field>x</field><label>y</label></shelf></shelf>
  <field xsi:type="Measure">7</field>
  <field kind="number" xsi:type="Measure">7</field>
</shop>
