"""Building and changing business objects, from C and from C++."""
