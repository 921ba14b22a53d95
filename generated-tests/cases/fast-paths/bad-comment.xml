<root xmlns="urn:fast" xmlns:f="urn:fast">
<box><n>1<!-- -- -->2</n></box>
</root>
