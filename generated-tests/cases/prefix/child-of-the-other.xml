<document xmlns="urn:v1"><amount xmlns="urn:v2">1</amount></document>
