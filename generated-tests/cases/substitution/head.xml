<a><number>1.5</number><sealed>s</sealed></a>
