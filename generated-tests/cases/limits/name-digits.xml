<root>
<free>&#000000065;</free>
</root>
