<!DOCTYPE a [<!ENTITY four "4"><!ENTITY n "<n>1&four;</n>">]>
<a><n>&four;2</n>&n;<n>3</n></a>
