"""Parses, writes and parses again each valid document of the corpora, and asks Xerces-J about the XML in between.

    cd generated-tests && python3 -m round_trip [--mode sax] [--sample N] [random]

invented   makes random cases, beside those that `differential` finds in the corpora
trips.c    takes a schema's documents through every format, and prints their values
campaign   builds and runs that, compares, and asks the judge of `differential`
"""
