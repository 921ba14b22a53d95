<root>
<item a="" xmlns:p="urn:p" xmlns:q="urn:q"/>
</root>
