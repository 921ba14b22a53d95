"""Random edits to parsed structs give the XML that the same edits to an ElementTree do."""

import subprocess
from pathlib import Path

import pytest

from support.builder import SANITIZED, STRICT, Builder
from support.generator import Generator

from .model import Session
from .tables import outline, read

HERE = Path(__file__).parent
SESSIONS = 1000
ALLOCATOR = [HERE.parent / "driver" / name for name in ("allocator.c", "transcript.c")]


def comparable(lines: list[str]) -> list[str]:
    """Without its spelling, the union's 1 is read as true, and so comes back from binary XML."""
    return [line.replace("either [] '1'", "either [] 'true'") for line in lines]


@pytest.mark.one_in(2)
@pytest.mark.parametrize(
    ("direct", "way"), [(True, "by hand"), (False, "by hand"), (False, "helpers"), (True, "helpers")]
)
def test_random_edits(generator: Generator, builder: Builder, direct: bool, way: str) -> None:
    parser = generator.parser(HERE / "table.xsd", "--parallel", direct=direct)
    program = builder.program(SANITIZED, [parser], HERE / "edits.c", *ALLOCATOR, *STRICT)
    sessions = [Session(seed + direct * SESSIONS) for seed in range(SESSIONS)]
    script = "".join(f"{line}\n" for session in sessions for line in session.script)
    result = subprocess.run([program, way], input=script, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr

    refused = 0
    for session, written in zip(sessions, result.stdout.replace("?>\n", "?>").splitlines(), strict=True):
        story = "\n".join([*session.script, written])
        if written.startswith("!"):
            refused += 1
            assert session.may_be_refused, story
            assert written.startswith("!extras /table/row["), story
        else:
            assert comparable(outline(read(written))) == comparable(outline(session.expected())), story
    assert 0 < refused < SESSIONS / 4
