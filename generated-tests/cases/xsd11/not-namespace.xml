<lamp xmlns:x="urn:x" x:k="1"/>
