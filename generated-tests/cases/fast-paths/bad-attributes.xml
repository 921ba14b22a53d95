<root xmlns="urn:fast" xmlns:f="urn:fast">
<box onn="1"/>
<box mark="m"/>
<box f:on="1"/>
<box f:mark="a b"/>
<box unit="de"/>
</root>
