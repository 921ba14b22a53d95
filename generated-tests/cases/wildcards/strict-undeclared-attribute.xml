<a xmlns="urn:w" xmlns:w="urn:w" xmlns:o="urn:o"><strict o:x="1"/></a>
