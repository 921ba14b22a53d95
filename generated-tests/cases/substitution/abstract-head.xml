<a><pet/></a>
