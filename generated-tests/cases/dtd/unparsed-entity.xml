<!DOCTYPE a [<!NOTATION png SYSTEM "png"><!ENTITY cat SYSTEM "cat.png" NDATA png>]>
<a picture="cat"/>
