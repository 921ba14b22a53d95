<a picture="cat"/>
