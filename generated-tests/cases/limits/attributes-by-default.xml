<!DOCTYPE root [<!ATTLIST item c CDATA "x">]><root>
<item a="" b=""/>
</root>
