<a><letter>Dear <to>A</to>, yours, <from>B</from>.</letter></a>
