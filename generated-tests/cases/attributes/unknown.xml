<a><c id="1" sizes="1"/></a>
