<document xmlns="urn:v1"><amount>1.5</amount></document>
