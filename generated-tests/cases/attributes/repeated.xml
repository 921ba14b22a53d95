<a><c id="1" size="1" id="1"/></a>
