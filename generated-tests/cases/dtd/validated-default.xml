<!DOCTYPE a [<!ATTLIST a unit CDATA " cm ">]>
<a><n>1</n></a>
