<a xmlns="urn:w" xmlns:w="urn:w" xmlns:o="urn:o"><lax o:x="01" w:size="01"><o:u k="v">t<n>02</n></o:u><n>03</n></lax></a>
