<a><shorter id="1" tag="x"><n>1</n></shorter></a>
