<a>
<row id="1"><digit>10</digit></row>
<row id="2"><digit>-1</digit><colour>blue</colour><n>300</n></row>
</a>
