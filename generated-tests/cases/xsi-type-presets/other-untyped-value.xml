<a xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:xs="http://www.w3.org/2001/XMLSchema"><n>1</n><untyped xsi:type="xs:int">2</untyped></a>
