<a><item id="1" shelf="a" row="1"/><item id="2" shelf="a" row="01"/></a>
