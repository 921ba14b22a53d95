<root><year>99999999999</year></root>
