<root>
<free>&entity789;</free>
</root>
