<a><dog><tricks>1</tricks></dog><cat/><dog><tricks>x</tricks></dog></a>
