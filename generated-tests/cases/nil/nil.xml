<a xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"><s xsi:nil="true"/><n>1</n><n xsi:nil=" 1 "></n><n xsi:nil="false">3</n><box id="4" xsi:nil="true"/><x xsi:nil="true"/><y>5</y></a>
