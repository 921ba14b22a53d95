<root xmlns="urn:fast" xmlns:f="urn:fast">
<box><n>1<!-- c -->2</n><n><![CDATA[3]]></n><name><![CDATA[]]]]>&#97;<![CDATA[<]]></name><level><!----></level>
<data>QU<![CDATA[JD]]></data></box>
<prose/><prose padded="1">a<!-- c -->b<![CDATA[&]]><em> c
 d </em><!-- c --><?pi?>e</prose>
</root>
