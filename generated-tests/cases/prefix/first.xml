<document xmlns="urn:v1"><amount>1</amount></document>
