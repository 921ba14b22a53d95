<a><shorter><n>1</n></shorter></a>
