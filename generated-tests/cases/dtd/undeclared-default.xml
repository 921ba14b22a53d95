<!DOCTYPE a [<!ATTLIST n x CDATA "1">]>
<a><n>1</n></a>
