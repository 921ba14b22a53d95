<a><shape/></a>
