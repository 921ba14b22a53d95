<a:list xmlns:a="urn:main" xmlns:b="urn:main"><a:item><a:n>1</a:n></a:item><b:item xmlns:a="urn:else"><a:n>1</a:n></b:item></a:list>
