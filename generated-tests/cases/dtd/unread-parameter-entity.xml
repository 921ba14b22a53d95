<!DOCTYPE a [<!ENTITY % p SYSTEM "p.ent"> %p; <!ATTLIST a b CDATA "c">]><a/>
