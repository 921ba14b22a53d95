<a><run>1</run><first>0</first></a>
