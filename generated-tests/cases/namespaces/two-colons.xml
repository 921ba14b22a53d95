<a:b:c xmlns:a="urn:1"/>
