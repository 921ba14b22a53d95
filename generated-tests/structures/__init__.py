"""Random content models of XSD 1.1, judged by a slow and obvious twin of the automata."""
