<a xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"><shape xsi:type="Circle"><radius>1</radius></shape><shape hole="0.5" xsi:type=" Ring "><name>r</name><radius>2</radius></shape></a>
