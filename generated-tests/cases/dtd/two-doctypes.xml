<!DOCTYPE a><!DOCTYPE a><a/>
