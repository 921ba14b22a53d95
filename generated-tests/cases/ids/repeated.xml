<a>
<item id="x"/>
<item><name> x</name></item>
</a>
