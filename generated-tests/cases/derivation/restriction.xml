<a><shorter id="-5"><n>127</n></shorter></a>
