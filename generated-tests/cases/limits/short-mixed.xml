<root>
<free>123<!---->45</free>
</root>
