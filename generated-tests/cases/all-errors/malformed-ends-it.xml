<a>
<row id="x"><digit>1</digit></row>
<row id="y"></a>
