<a xmlns="urn:w" xmlns:w="urn:w" xmlns:o="urn:o"><other><n>1</n></other></a>
