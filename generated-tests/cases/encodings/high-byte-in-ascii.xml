<?xml version="1.0" encoding="US-ASCII"?>
<a x="x"><é>x</é><n>1</n></a>
