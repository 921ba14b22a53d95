<?xml version="1.0" encoding="ISO-8859-15"?>
<a x="ü€œ"><é>ü€œ</é><n>BAD</n></a>
