<a>
<item id="1"/>
<ref>3</ref>
<ref>1</ref>
<ref>2</ref>
</a>
