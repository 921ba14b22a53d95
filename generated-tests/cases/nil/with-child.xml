<a xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"><box xsi:nil="true"><n>1</n></box></a>
