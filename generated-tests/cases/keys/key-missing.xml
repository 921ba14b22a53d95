<a><item/></a>
