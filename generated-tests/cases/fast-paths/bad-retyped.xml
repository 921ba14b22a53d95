<root xmlns="urn:fast" xmlns:f="urn:fast" xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
<number xsi:type="xs:int">1</number><number xsi:type="xs:byte">128</number>
<number xsi:type="xs:string">1</number>
<number xsi:type="Amount">1</number>
<number xsi:type="xs:none">1</number><number xsi:type="no:int">1</number>
<amount xsi:type="Euros">4</amount>
<anything xsi:type="xs:ID">a</anything><anything xsi:type="xs:ID">a</anything>
</root>
