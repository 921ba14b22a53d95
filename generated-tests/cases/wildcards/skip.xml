<a xmlns="urn:w" xmlns:w="urn:w" xmlns:o="urn:o"><skip w:size="big"><n>many<n/></n></skip></a>
