<a xmlns="urn:w" xmlns:w="urn:w" xmlns:o="urn:o"><strict w:size="01"><n>02</n></strict></a>
