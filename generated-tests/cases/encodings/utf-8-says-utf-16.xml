<?xml version="1.0" encoding="UTF-16"?>
<a x="x"><é>x</é><n>1</n></a>
