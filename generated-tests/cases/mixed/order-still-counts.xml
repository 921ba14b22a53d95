<a><letter>x<from/>y<to/></letter></a>
