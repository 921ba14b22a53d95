<!DOCTYPE root [<!ENTITY entity78 "x">]><root>
<free><prefix78:element8 xmlns:prefix78="urn:5678" attribu8="&#00000065;"/><?target78?></free>
</root>
