<a><item id="x" next=" y "/><item all="x y x"><name>y</name></item></a>
