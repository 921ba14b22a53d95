<a xmlns="urn:w" xmlns:w="urn:w" xmlns:o="urn:o"><other><own>1</own><o:own>2</o:own></other></a>
