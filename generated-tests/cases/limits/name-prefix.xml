<root>
<free><prefix789:a/></free>
</root>
