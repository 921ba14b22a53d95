<a><cat/><dog><tricks>1</tricks></dog><cat/><cat/></a>
