<root xmlns="urn:fast" xmlns:f="urn:fast">
<box><name>é</name></box>
<box><name>abc<![CDATA[de]]></name></box>
<box><n/></box>
<box><nameOfMoreThanTwoLanesOfSixteenBytez>a:b</nameOfMoreThanTwoLanesOfSixteenBytez></box>
<box><link>a#b#c</link><link>%zz</link><link>1:a</link></box>
<box><price currency="EURO">1</price></box>
<box><price currency="EUR">101</price></box>
<box><price>1</price></box>
<box><heap>128</heap></box>
<box><n>1</n><n>2</n><n>3</n></box>
</root>
