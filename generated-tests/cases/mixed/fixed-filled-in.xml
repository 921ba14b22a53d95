<a><fixed/></a>
