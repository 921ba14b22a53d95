<root xmlns="urn:fast" xmlns:f="urn:fast">
<box/>
<box one = '3' on="0"
 off="1" unit="en" f:mark="a:b" />
<box unit=" en "></box >
</root>
