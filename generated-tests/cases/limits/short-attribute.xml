<root>
<item a="a&amp;cde"/>
</root>
