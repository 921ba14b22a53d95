<!DOCTYPE a [<!ENTITY n "<n>x</n>">]>
<a><n>1</n>
&n;</a>
