<root>
<free><?target789?></free>
</root>
