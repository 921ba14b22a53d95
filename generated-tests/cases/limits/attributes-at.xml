<root>
<item a="" b=""/><item a="" xmlns:p="urn:p"/>
</root>
