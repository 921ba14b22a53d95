<!DOCTYPE a [<!ENTITY x "&y;"><!ENTITY y "&x;">]>
<a>&x;</a>
