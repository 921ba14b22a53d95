<a xmlns="urn:1" xmlns:p="urn:2" x="1" p:x="2" xml:lang="en"><p:b xmlns:p="urn:3"><c xmlns=""/></p:b><p:b/></a>
