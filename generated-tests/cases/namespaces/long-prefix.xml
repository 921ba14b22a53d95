<averylongprefix:list xmlns:averylongprefix="urn:main"><averylongprefix:item><averylongprefix:n>1</averylongprefix:n></averylongprefix:item></averylongprefix:list>
