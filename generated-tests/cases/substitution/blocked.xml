<a><intruder/></a>
