<a xmlns="urn:w" xmlns:w="urn:w" xmlns:o="urn:o"><other><n xmlns=""/></other></a>
