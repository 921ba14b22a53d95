<order xmlns="urn:shop" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
       xmlns:xs="http://www.w3.org/2001/XMLSchema" state="open">
  <id revision="3" scheme="ours">A-17</id>
  <due>2027-01-31+01:00</due>
  <note>first</note>
  <note>zweite Größe</note> <note>third</note>
  <line xmlns:o="urn:other" o:colour="red">
    <price currency="USD">19.99</price>
    <count>3</count>
    <weight xsi:type="xs:integer">123456789012345678901234567890123</weight>
    <seal>C0FFEE</seal>
    <kind>o:tea</kind>
    <sizes>1 2 3</sizes>
    <tag>green</tag>
    <part>
      <price>1.00</price>
      <count>2</count>
    </part>
  </line>
  <line>
    <price>5</price>
    <count>1</count>
  </line>
  <o:stamp xmlns:o="urn:other" by="o:me">seen <o:b>twice</o:b></o:stamp>
</order>
