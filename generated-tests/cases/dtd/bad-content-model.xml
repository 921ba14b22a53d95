<!DOCTYPE a [<!ELEMENT a (b, c | d)>]>
<a/>
