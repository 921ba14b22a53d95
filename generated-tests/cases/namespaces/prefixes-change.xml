<a:list xmlns:a="urn:main" xmlns:o="urn:other">
<a:item a:q="1"><a:n>1</a:n><plain>2</plain><o:note>x</o:note></a:item>
<o:item xmlns:o="urn:main" xmlns:a="urn:other"><o:n>3</o:n><a:note>y</a:note><o:name>a:b</o:name></o:item>
<a:item><a:n>4</a:n><a:name>a:b</a:name></a:item>
</a:list>
