<root>
<item a="" b="" c=""/>
</root>
