<a><b id="1" version="1.1"/></a>
