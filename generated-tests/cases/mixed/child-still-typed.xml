<a><p>x<n>y</n></p></a>
