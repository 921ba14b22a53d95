<a><item all=""/></a>
