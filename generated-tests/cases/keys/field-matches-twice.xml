<a><item id="1"><code>x</code><code>y</code></item></a>
