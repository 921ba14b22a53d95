<root xmlns="urn:fast" xmlns:f="urn:fast" xmlns:g="urn:fast">
<box g:mark="a"/><box f:mark="a"/>
<box f:mark="a" g:mark="b"/>
</root>
