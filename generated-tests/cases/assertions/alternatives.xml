<shop xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
  <field>a</field>
  <field kind="number">7</field>
  <field kind="1">2020-02-29</field>
  <field kind="number" xsi:type="Number">8</field>
  <field xsi:type="Number">9</field>
  <shelf kind="number"><field>1</field><field kind="other">x</field><label>5</label><shelf><field>2</field></shelf><shelf kind="other"><field>y</field><label> a  b </label></shelf><field>3</field><field>4</field></shelf>
  <shelf><field>z</field><field>1</field><field>2</field></shelf>
</shop>
