<a><c id="1" size=""/></a>
