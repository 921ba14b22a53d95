<root xmlns="urn:fast" xmlns:f="urn:fast" xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
<number xsi:type="xs:int">1</number><number xsi:type="xs:byte">2</number><number xsi:type='FewDigits'>03</number>
<amount xsi:type="Euros" currency="EUR">4</amount><amount xsi:type="Amount">5</amount>
<anything xsi:type="Box" one="6"><n>7</n></anything><anything xsi:type="f:Box"/><anything xsi:type="xs:date">2020-02-29</anything>
</root>
