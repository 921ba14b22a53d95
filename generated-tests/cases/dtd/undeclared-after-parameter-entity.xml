<!DOCTYPE a [<!ENTITY % p "<!--c-->"> %p;]><a>&e;</a>
