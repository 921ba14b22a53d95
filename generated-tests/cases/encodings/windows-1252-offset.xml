<?xml version="1.0" encoding="windows-1252"?>
<a x="ü€™"><é>ü€™</é><n>BAD</n></a>
