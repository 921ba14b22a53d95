"""Compares generated parsers with Xerces-J on seeded random schemas and documents.

    cd generated-tests && python3 -m differential --schemas 2000 --documents 50

schemas, simple_types, patterns, primitives   invent a schema, which xsd writes out
instances, mutations, spelling                invent its documents
judge (with Judge.java), product              ask each side
shapes, values                                compare the answers
corpora                                       finds fixed cases, for the same comparison
campaign                                      runs it all

Documents are only meant to be valid or invalid. The judge says which they are. What Xerces-J is known to get wrong
is never generated; each such place cites the clause of the specification.
"""
