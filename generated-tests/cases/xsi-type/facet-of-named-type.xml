<a xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"><n xsi:type="Digit">10</n></a>
