<!DOCTYPE a [<!ENTITY x "&#60;">]>
<a b="&x;"/>
