<a sizes="" limit="all"/>
