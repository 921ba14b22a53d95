<list xmlns="urn:main"><item><n>1</n><plain>2</plain></item></list>
