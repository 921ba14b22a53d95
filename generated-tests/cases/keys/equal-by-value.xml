<a>
<item id="1"/>
<item id="1.0"/>
</a>
