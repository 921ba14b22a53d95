<lamp xmlns:x="urn:x"><x:known/><x:secret/></lamp>
