<a><dated unit="s">10</dated></a>
