<!DOCTYPE a [<!ENTITY x "</b>">]>
<a><b>&x;</a>
