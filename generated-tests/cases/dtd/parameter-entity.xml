<!DOCTYPE a [
<!ENTITY % p "<!ENTITY e 'text'>">
%p;
]>
<a>&e;</a>
