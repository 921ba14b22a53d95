<a xmlns="urn:w" xmlns:w="urn:w" xmlns:o="urn:o"><lax><o:u><n>x</n></o:u></lax></a>
