<a><c id="1"/><c size="1"/></a>
