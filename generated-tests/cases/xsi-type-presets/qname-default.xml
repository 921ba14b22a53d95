<a xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"><name>other</name><name xsi:type="One"/></a>
