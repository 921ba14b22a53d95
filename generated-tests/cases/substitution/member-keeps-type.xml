<a><count>1.5</count></a>
