"""Defaults, places, deep copies and a writer's on_error, on the cases of every other feature."""

from xml.parsers import expat

import pytest

from objects.programs import HERE
from support.builder import SANITIZED, STRICT
from support.cases import OWN_GROUPS, REAL_FAMILIES
from support.places import PROGRAMS
from support.processes import run

LARGEST = 100_000  # bytes, since each simple field is found by a walk


def lines_by_expat(document):
    """None for what expat cannot read, as binary XML."""
    parser, lines = expat.ParserCreate(), []
    parser.StartElementHandler = lambda *_: lines.append(str(parser.CurrentLineNumber))
    try:
        parser.Parse(document.read_bytes(), True)
    except (expat.ExpatError, ValueError):
        return None
    return lines


@pytest.mark.one_in(8)
@pytest.mark.parametrize("group", OWN_GROUPS + REAL_FAMILIES, ids=lambda group: group.id)
def test_every_document(generator, builder, group):
    parser = generator.parser(*group.arguments, direct=False)
    program = builder.program(SANITIZED, [parser], HERE / "any_schema.c", f"-I{PROGRAMS}", *STRICT)
    cases = [case for case in group.cases if case.instance.stat().st_size <= LARGEST]
    for case, printed in zip(cases, run(program, *(case.instance for case in cases)).stdout.splitlines(), strict=True):
        expected = lines_by_expat(case.instance) if case.valid and not case.flags else None
        if expected:
            found = [line if place == "?" else place for place, line in zip(printed.split(), expected, strict=True)]
            assert found == expected, case.id
