<list xmlns="urn:main"><item><n>1</n><name>p:x</name></item></list>
