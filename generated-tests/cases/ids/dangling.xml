<a>
<item id="x" next="d"/>
<item all="c x b"/>
<item next="a"/>
</a>
