<a xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"><s xsi:nil="yes"/></a>
