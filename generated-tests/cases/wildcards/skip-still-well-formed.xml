<a xmlns="urn:w" xmlns:w="urn:w" xmlns:o="urn:o"><skip><x></y></skip></a>
