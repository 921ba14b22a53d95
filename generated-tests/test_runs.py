"""In a run, each document gives what it would give alone, as soon as its last byte is there."""

import random
import subprocess
from itertools import accumulate
from pathlib import Path

import pytest

from support.builder import SANITIZED, STRICT, Builder
from support.generator import Generator
from support.places import PROGRAMS
from support.processes import run

# Python's codec, the declared name, a byte order mark, and letters that tell it from the others.
ENCODINGS = [
    ("utf-8", None, "", "é量"),
    ("utf-8", "UTF-8", "\ufeff", "é😀"),
    ("latin-1", "ISO-8859-1", "", "éþ"),
    ("cp1252", "windows-1252", "", "€"),
    ("koi8-r", "KOI8-R", "", "жук"),
    ("shift_jis", "Shift_JIS", "", "表量"),
    ("iso2022_jp", "ISO-2022-JP", "", "上乗"),
    ("cp500", "IBM500", "", "é!"),
    ("utf-16-le", None, "\ufeff", "举😀"),
    ("utf-16-be", "UTF-16", "\ufeff", "㸼"),
    ("utf-16-le", "UTF-16", "", "é"),
    ("utf-32-le", "UTF-32", "\ufeff", "😀"),
    ("utf-32-be", "UTF-32", "", "é"),
]
SUBSET = f"<!DOCTYPE a [<!-- ' --><!ENTITY t '{'x' * 30}'><!ENTITY e '{'&t;' * 20}'>]>"
BOMB = f"<!DOCTYPE a [<!ENTITY t '{'x' * 100}'><!ENTITY e '{'&t;' * 20}'>]><a>{'&e;' * 5}</a>"


@pytest.fixture(scope="module")
def runs(generator: Generator, builder: Builder) -> Path:
    return builder.program(SANITIZED, [generator.parser("--any")], PROGRAMS / "runs.c", *STRICT)


def deliveries(runs: Path, folder: Path, data: bytes, piece: int) -> list[list[str]]:
    (folder / "run").write_bytes(data)
    return [line.split(" ", 1) for line in run(runs, str(piece), folder / "run").stdout.splitlines()]


def random_document(chance: random.Random) -> tuple[bytes, bytes, str]:
    """Its bytes, those that trail it, and its root's text."""
    codec, name, mark, letters = chance.choice(ENCODINGS)
    body, text = chance.choice(
        [
            ("<a/>", ""),
            (f"<a b='>'>{letters}<c/></a >", letters),
            (f"<a><![CDATA['{letters}]]]></a>", f"'{letters}]"),
            (f"{SUBSET}<a>&e;</a>", "x" * 600),
        ]
    )
    declaration = f"<?xml version='1.0' encoding='{name}'?>" if name else ""
    # In a wide encoding, the byte of a line end and the first of a later document could be one character.
    line_end = b"" if codec.endswith("-le") else b"\n"
    trailer = chance.choice([b"", line_end, *(text.encode(codec) for text in ("\r\n", f"<!--{letters}-->", "<?p ?> "))])
    return (mark + declaration + body).encode(codec), trailer, text


@pytest.mark.parametrize("seed", range(12))
def test_documents_share_nothing_and_come_at_their_last_byte(runs: Path, tmp_path: Path, seed: int) -> None:
    chance = random.Random(seed)
    documents = [random_document(chance) for _ in range(80)]
    data = b"".join(document + trailer for document, trailer, _ in documents)
    ends = accumulate(len(document) + len(trailer) for document, trailer, _ in documents)
    expected = [[str(end - len(trailer)), text] for end, (_, trailer, text) in zip(ends, documents, strict=True)]
    assert deliveries(runs, tmp_path, data, 1) == expected
    for piece in (0, 2, 3, chance.randrange(4, 200)):
        assert [text for _, text in deliveries(runs, tmp_path, data, piece)] == [text for _, _, text in documents]


def test_earlier_documents_earn_no_expansion(runs: Path, tmp_path: Path) -> None:
    plain = f"<a>{'y' * 10_000}</a>"
    assert deliveries(runs, tmp_path, (plain + BOMB).encode(), 0)[-1] == ["error", "entity-expansion"]


def test_utf16_needs_its_mark_once(runs: Path, tmp_path: Path) -> None:
    found = deliveries(runs, tmp_path, "<a>é</a>\n<a>ö</a><a>ü</a>".encode("utf-16") + b"\n<a>u</a>", 0)
    assert [text for _, text in found] == ["é", "ö", "ü", "u"]


def test_events_reach_a_waiting_peer(builder: Builder, generator: Generator) -> None:
    command = [builder.checker(generator.parser("--any", mode="sax")), "--many-documents", "--events", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as checker:
        for encoding in ("utf-8", "utf-16", "utf-8"):
            checker.stdin.write("<a></a>".encode(encoding))
            assert [checker.stdout.readline(), checker.stdout.readline()] == [b"start a\n", b"end a\n"]
    assert checker.returncode == 0
