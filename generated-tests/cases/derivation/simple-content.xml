<a><small unit="m">9.990</small><dated unit="s" on="2000-01-01">-1</dated></a>
