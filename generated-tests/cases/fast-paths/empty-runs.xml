<root xmlns="urn:fast"><anything><undeclared first="1"/><undeclared first="2"/><undeclared first="3"/></anything></root>
