<?xml version="1.0" encoding="x-no-such-encoding"?>
<a x="x"><é>x</é><n>1</n></a>
