"""Programs that check the API's promises themselves, each with the schema and the documents of one folder of cases."""

import pytest

from support.builder import SANITIZED, STRICT, Builder
from support.cases import read_groups
from support.generator import Generator
from support.places import CASES, PROGRAMS
from support.processes import run


@pytest.mark.parametrize(
    ("source", "folder", "mode"),
    [
        ("all_errors.c", "all-errors", "objects"),
        ("errors.c", "skip-unknown", "sax"),
        ("json.c", "nil", "objects"),
        ("names.c", "names", "objects"),
        ("nil.c", "nil", "objects"),
        ("xsi_type.c", "xsi-type", "objects"),
    ],
)
def test_promises_hold(generator: Generator, builder: Builder, source: str, folder: str, mode: str) -> None:
    (group,) = [group for group in read_groups(CASES / folder) if group.schemas == "schema.xsd"]
    parser = generator.parser(*group.arguments, mode=mode)
    run(builder.program(SANITIZED, [parser], PROGRAMS / source, *STRICT), cwd=CASES / folder)
