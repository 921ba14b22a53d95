<p:a xmlns:p="urn:1" xmlns:q="urn:1"></q:a>
