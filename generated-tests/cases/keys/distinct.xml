<a><item id="1" shelf="a" row="1"><code>x</code></item><item id="2" shelf="a" row="2"/><item id="3" shelf="a"/><item id="4" shelf="a"/><ref>02.0</ref></a>
