"""What was written against a release keeps working, and nobody edits it to make it so."""

import hashlib

from adoption.shell import ROOT, Shell
from adoption.test_manual import follow

RELEASED = "generated-tests/adoption/released"


def test_released_programs_and_samples_are_unchanged() -> None:
    """Other tests build and run these files. A new check belongs in a new file."""
    sums = dict(reversed(line.split("  ")) for line in (ROOT / RELEASED / "SHA256SUMS").read_text().splitlines())
    assert {name: hashlib.sha256((ROOT / name).read_bytes()).hexdigest() for name in sums} == sums


def test_the_programs_of_the_released_manual_still_work(shell: Shell) -> None:
    shell.run('ln -s "$XSCREAM"/bin "$XSCREAM"/schemas .')
    follow(f"{RELEASED}/manual.md", shell)
