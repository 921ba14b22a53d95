<root>
<text>a&amp;<![CDATA[c]]>de</text>
</root>
