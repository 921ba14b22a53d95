<list xmlns="urn:main"><item><n>1</n><plain xmlns="">2</plain><note xmlns="urn:other">x</note><name>here</name></item></list>
