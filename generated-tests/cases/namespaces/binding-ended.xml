<a><b xmlns:p="urn:1"/><p:b/></a>
