<part xmlns="urn:r"/>
