<!DOCTYPE a [<!ELEMENT a (#PCDATA | b | c)*><!ELEMENT b (#PCDATA)><!NOTATION n PUBLIC "p">
<!ATTLIST a f NOTATION (n) #IMPLIED><!ENTITY e "1
2">]><a>&e;</a>
