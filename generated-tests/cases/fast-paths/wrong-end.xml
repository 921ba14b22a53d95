<root xmlns="urn:fast" xmlns:f="urn:fast">
<box><nameOfMoreThanTwoLanesOfSixteenBytes>x</nameOfMoreThanTwoLanesOfSixteenBytez></box>
</root>
