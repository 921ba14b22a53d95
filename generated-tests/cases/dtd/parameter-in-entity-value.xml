<!DOCTYPE a [<!ENTITY % p "x"><!ENTITY e "%p;">]><a/>
