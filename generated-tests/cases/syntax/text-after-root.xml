<a/>x
