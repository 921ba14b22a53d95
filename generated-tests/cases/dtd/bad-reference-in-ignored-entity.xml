<!DOCTYPE a [%p;<!ENTITY e "&a&b;">]><a/>
