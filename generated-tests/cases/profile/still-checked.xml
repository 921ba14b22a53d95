<a><row><n>x</n></row></a>
