<a xmlns="urn:w" xmlns:w="urn:w" xmlns:o="urn:o"><lax w:size="big"/></a>
