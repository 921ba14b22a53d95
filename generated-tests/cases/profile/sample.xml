<a><row><n>1</n><n>2</n></row><row/></a>
