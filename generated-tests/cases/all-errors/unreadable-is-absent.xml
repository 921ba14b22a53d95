<a>
<row id="x"><digit>y</digit><day>z</day><n>1</n><n>w</n><n>3</n></row>
<row id="2"><digit>2</digit></row>
</a>
