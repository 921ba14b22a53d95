<a><item id="1"/></a>
