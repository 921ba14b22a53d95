<a><shorter id="1"><n>1</n><n>2</n></shorter></a>
