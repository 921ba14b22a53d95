<!DOCTYPE a [<!ENTITY x "<b>">]>
<a>&x;</b></a>
