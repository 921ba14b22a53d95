<a><cat name="c"/><puppy><tricks>0</tricks></puppy><cat/><count>-3</count></a>
