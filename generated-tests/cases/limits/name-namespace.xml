<root>
<free><a xmlns="urn:56789"/></free>
</root>
