<a x="&lt;&#9;&#x1F600;">&lt;&gt;&amp;&apos;&quot;&#65;&#x20AC;&#13;]]&gt;</a>
