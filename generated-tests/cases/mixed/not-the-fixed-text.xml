<a><fixed>other</fixed></a>
