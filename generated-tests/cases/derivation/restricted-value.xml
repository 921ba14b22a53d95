<a><shorter id="1"><n>128</n></shorter></a>
