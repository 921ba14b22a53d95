<!DOCTYPE a [<!ENTITY x SYSTEM "cases.tsv">]>
<a>&x;</a>
