<root>
<text>a&amp;<![CDATA[c]]>d</text><item a="a&amp;cd"/><free>1234<a>1234</a>1234</free>
</root>
