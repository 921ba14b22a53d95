x<a/>
