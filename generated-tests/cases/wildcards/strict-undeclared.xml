<a xmlns="urn:w" xmlns:w="urn:w" xmlns:o="urn:o"><strict><o:u/></strict></a>
