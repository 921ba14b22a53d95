<root>
<free><element89/></free>
</root>
