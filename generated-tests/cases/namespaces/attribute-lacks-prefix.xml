<list xmlns="urn:main"><item q="1"><n>1</n></item></list>
