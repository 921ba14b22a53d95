<!DOCTYPE a SYSTEM "a.dtd"><a>&e;</a>
