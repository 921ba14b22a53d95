<list xmlns="urn:main" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="urn:main missing.xsd"><item xsi:noNamespaceSchemaLocation="x"><n>1</n></item></list>
