<a><b version="01.00" unit=" m  m " label="" size=" 0 " on="1" id="255"></b><c label="x&amp;	y" xml:lang="en" size='-1' id="+2"/><c id="3"/><f>1.5</f></a>
