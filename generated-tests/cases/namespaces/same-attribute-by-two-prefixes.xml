<a xmlns:p="urn:1" xmlns:q="urn:1" p:x="1" q:x="2"/>
