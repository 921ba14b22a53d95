<root xmlns="urn:fast" xmlns:f="urn:fast">
<box><n>1</n><name>ab</name><nameOfMoreThanTwoLanesOfSixteenBytes>x</nameOfMoreThanTwoLanesOfSixteenBytes><nameOfMoreThanTwoLanesOfSixteenBytez>y</nameOfMoreThanTwoLanesOfSixteenBytez></box>
<box><nameOfMoreThanTwoLanesOfSixteenBytez>y</nameOfMoreThanTwoLanesOfSixteenBytez><o:n xmlns:o="urn:o"/></box>
<f:box><f:n>2</f:n><n>3</n></f:box>
</root>
