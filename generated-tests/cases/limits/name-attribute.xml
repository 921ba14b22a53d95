<root>
<free><a attribu89=""/></free>
</root>
