<a><first>0</first><run>1</run><run>2</run><run>3</run><run>4</run><left/></a>
