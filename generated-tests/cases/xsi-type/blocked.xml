<a xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"><exact xsi:type="Ring"><radius>1</radius></exact></a>
