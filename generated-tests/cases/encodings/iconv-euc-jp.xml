<?xml version="1.0" encoding="EUC-JP"?>
<a x="日本語"><é>日本語</é><n>1</n></a>
