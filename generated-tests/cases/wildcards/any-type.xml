<a xmlns="urn:w" xmlns:w="urn:w" xmlns:o="urn:o"><anything k="v">t<n>01</n><o:u/></anything></a>
