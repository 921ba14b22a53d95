<a>
<row id="x"><digit>1</digit></row>
<row id="x"><digit>1</digit></row>
<row id="x"><digit>1</digit></row>
<row id="x"><digit>1</digit></row>
</a>
