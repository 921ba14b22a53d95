<document xmlns="urn:v2"><amount>1.5</amount></document>
