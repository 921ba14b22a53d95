<a xmlns:p=""/>
