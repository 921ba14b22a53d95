<a><new/></a>
