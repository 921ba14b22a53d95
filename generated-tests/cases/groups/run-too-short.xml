<a><first>0</first><run>1</run><left/></a>
