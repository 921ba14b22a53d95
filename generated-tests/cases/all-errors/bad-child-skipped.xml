<a>
<row id="1"><odd><digit>x</digit></odd><digit>1</digit><n>2</n></row>
<row><n>3</n><digit>4</digit><n>5</n></row>
<row id="3"/>
</a>
