<a>x]]>y</a>
