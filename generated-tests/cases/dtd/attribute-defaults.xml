<!DOCTYPE a [
<!ELEMENT a (b | c)*>
<!ATTLIST a x CDATA " 1 " y NMTOKENS #IMPLIED z (p|q) #FIXED "p" xmlns CDATA "urn:d">
]>
<a y="  m   n "/>
