<a><first>0</first><run>1</run><run>2</run><left/></a>
