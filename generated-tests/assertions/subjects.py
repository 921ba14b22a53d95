"""A schema in which each of many tests has an element to itself, and the outcomes of those tests.

So each keeps only what its own test reads. A test stands on the schema's line of its number, from 1.
"""

import re
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Literal
from xml.sax.saxutils import quoteattr

from support.processes import Word

Outcome = Literal["true", "false", "error"]

BASE = Path(__file__).with_name("subject.xsd")


def write_schema(file: Path, tests: Sequence[str]) -> Path:
    elements = [
        f'<xs:element name="e{number}"><xs:complexType><xs:complexContent><xs:extension base="Subject">'
        f"<xs:assert test={quoteattr(test)}/></xs:extension></xs:complexContent></xs:complexType></xs:element>\n"
        for number, test in enumerate(tests, 1)
    ]
    shutil.copy(BASE, file.parent)
    file.write_text(
        '<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:p="urn:p">'
        f'<xs:include schemaLocation="{BASE.name}"/><xs:element name="all"><xs:complexType>'
        f'<xs:choice maxOccurs="unbounded">{"".join(elements)}</xs:choice></xs:complexType></xs:element></xs:schema>',
        encoding="utf-8",
    )
    return file


def write_document(file: Path, subjects: Sequence[tuple[int, str]]) -> Path:
    """Each subject is a test's number, and its element between the two names. It gets one line."""
    lines = "".join(f"<e{number}{inside}</e{number}>\n" for number, inside in subjects)
    xsi = "http://www.w3.org/2001/XMLSchema-instance"
    file.write_text(f'<all xmlns:q="urn:p" xmlns:xsi="{xsi}">{lines}</all>', encoding="utf-8")
    return file


def outcomes(checker: Sequence[Word], document: Path, count: int) -> list[Outcome]:
    """Of the document's lines."""
    command = [*checker, "--all-errors", "--max-errors", "0", document]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert result.returncode in (0, 1), result.stderr[-4000:]
    found: list[Outcome] = ["true"] * count
    for line, message in re.findall(r"^\S+\.xml:(\d+):\d+: error: (.*)", result.stderr, re.MULTILINE):
        assert "fails the assertion" in message, message
        found[int(line) - 1] = "error" if re.search(r"\.xsd:\d+\): ", message) else "false"
    return found
