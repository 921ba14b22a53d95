"""The order of open content and of an xs:all, and the year 0, in structs that a program has touched."""

from pathlib import Path

from support.builder import SANITIZED, STRICT
from support.places import CASES, PROGRAMS
from support.processes import run


def test_promises_hold(generator, builder):
    parser = generator.parser(CASES / "xsd11" / "schema.xsd", direct=False)
    source = Path(__file__).with_name("editing.c")
    run(builder.program(SANITIZED, [parser], source, f"-I{PROGRAMS}", *STRICT), cwd=CASES / "xsd11")
