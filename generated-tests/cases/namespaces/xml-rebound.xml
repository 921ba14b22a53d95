<a xmlns:xml="urn:1"/>
