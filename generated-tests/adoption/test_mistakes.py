"""Documents as people save them, and first mistakes: each gets the result, or a message that names the cause."""

import gzip
import os
import pty
import subprocess
from pathlib import Path

import pytest

from adoption.shell import EXAMPLES, ROOT, Shell
from support.processes import run

CLEAN = (EXAMPLES / "invoice.xml").read_text(encoding="utf-8")


def edited(old: str, new: str) -> bytes:
    assert old in CLEAN
    return CLEAN.replace(old, new).encode()


def declared(encoding: str, text: str = CLEAN) -> bytes:
    return text.replace("UTF-8", encoding).encode(encoding)


@pytest.fixture(scope="module")
def checker(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("checker")
    run(ROOT / "bin" / "xscream-compile", EXAMPLES / "invoice.xsd", "--main", "-o", folder)
    run("tcc", *folder.glob("*.c"), "-o", "check", "-lm", "-pthread", cwd=folder)
    return folder / "check"


def errors(checker: Path, folder: Path, document: bytes, *options: str) -> list[str]:
    (folder / "d.xml").write_bytes(document)
    return run(checker, *options, "d.xml", status=1, cwd=folder).stderr.splitlines()


HARMLESS = {
    "byte-order-mark": CLEAN.encode("utf-8-sig"),
    "crlf": edited("\n", "\r\n"),
    "utf-16": declared("UTF-16"),
    "declared-latin-1": declared("ISO-8859-1"),
    "padded-values": edited(">59.70<", "> 59.70\n<"),
    "no-declaration": CLEAN.split("\n", 1)[1].encode(),
}

FAULTY = {
    "blank-line-first": (b"\n" + CLEAN.encode(), "2:1", "no blank line or space before it"),
    "undeclared-latin-1": (CLEAN.encode("latin-1"), "3:16", "another encoding, such as ISO-8859-1"),
    "bare-ampersand": (edited("&amp;", "&"), "3:25", "write &amp;"),
    "nbsp": (edited("&amp;", "&nbsp;"), "3:25", "&nbsp; is not declared"),
    "decimal-comma": (edited("59.70", "59,70"), "9:13", "no comma"),
    "day-first-date": (edited("2026-12-25", "25/12/2026"), "4:11", "YYYY-MM-DD"),
    "capital-true": (edited("true", "True"), "2:73", "in lower case"),
    "empty": (b"", "1:1", "the file is empty"),
    "gzip": (gzip.compress(CLEAN.encode(), mtime=0), "1:1", "gzip"),
    "no-namespace": (edited(' xmlns="urn:example:invoice"', ""), "2:1", 'in the namespace "urn:example:invoice"'),
    "wrong-root": (b'<bill xmlns="urn:example:invoice"/>', "1:1", "expected <invoice>, found <bill>"),
    "misspelled-element": (edited("due>", "Deu>"), "5:3", "did you mean due?"),
    "misspelled-attribute": (edited("currency", "curency"), "2:52", "did you mean currency?"),
}


@pytest.mark.parametrize("name", HARMLESS)
def test_harmless_habits_change_nothing(checker: Path, tmp_path: Path, name: str) -> None:
    (tmp_path / "d.xml").write_bytes(HARMLESS[name])
    assert run(checker, "--json", tmp_path / "d.xml").stdout == run(checker, "--json", EXAMPLES / "invoice.xml").stdout


@pytest.mark.parametrize("name", FAULTY)
def test_the_message_names_the_cause(checker: Path, tmp_path: Path, name: str) -> None:
    document, place, cause = FAULTY[name]
    lines = errors(checker, tmp_path, document)
    assert lines[0].startswith(f"d.xml:{place}: error: ")
    assert cause in lines[0]
    assert errors(checker, tmp_path, document, "--feed", "1") == lines


QUOTED = {
    "tab-and-wide": (edited("  <customer>Café", "\t<customer>日本e\u0301&"), "  <customer>日本e\u0301& M", 17),
    "control": (edited("Café", "\x1b[2J\u202e"), "   <customer>?[2J? M", 13),
    "latin-1": (declared("ISO-8859-1", CLEAN.replace("&amp;", "&")), "   <customer>Café Müller & Co", 25),
    "byte-order-mark": ("<bill/>\r\n".encode("utf-8-sig"), " <bill/>", 1),
    "long-line": (edited("Café", "é" * 999 + "& " + "x" * 999), " ..." + "é" * 60 + "& " + "x" * 58 + "...", 64),
    "end-of-file": (b'<invoice xmlns="', ' <invoice xmlns="', 1),
}


@pytest.mark.parametrize("name", QUOTED)
def test_the_caret_stands_under_the_fault(checker: Path, tmp_path: Path, name: str) -> None:
    document, start, indent = QUOTED[name]
    quote, caret = errors(checker, tmp_path, document)[-2:]
    assert quote.split("|", 1)[1].startswith(start)
    assert caret == "      |" + " " * indent + "^"


def test_no_line_is_quoted_from_utf16_or_a_pipe(checker: Path, shell: Shell) -> None:
    assert len(errors(checker, shell.directory, "<bill/>".encode("utf-16"))) == 1
    assert shell.run(f"mkfifo pipe; echo '<bill/>' >pipe & {checker} pipe", status=1).count("\n") == 1


@pytest.mark.parametrize("words", ["invoice.xml -o out", "invoice.xsd --try money.xsd"])
@pytest.mark.parametrize("refusal", ["", "1"])
def test_colour_needs_a_terminal_that_wants_it(shell: Shell, words: str, refusal: str) -> None:
    shell.copy_examples()
    ours, theirs = pty.openpty()
    variables = shell.variables | {"TERM": "xterm", "NO_COLOR": refusal}
    subprocess.run(["xscream-compile", *words.split()], cwd=shell.directory, env=variables, stderr=theirs, check=False)
    os.close(theirs)
    shown = os.read(ours, 4096)
    os.close(ours)
    assert b"error:" in shown
    assert (b"\x1b[" in shown) != bool(refusal)


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        ("xscream-compile invoce.xsd -o out", 2, "no such file or directory; did you mean 'invoice.xsd'?"),
        ("xscream-compile invoice.xml -o out", 1, "not a schema"),
        ("xscream-compile invoice.xsd --root Invoice -o out", 2, "did you mean 'invoice'?"),
        ("xscream-compile invoice.xsd --prefix urn:other=a -o out", 2, "the schema has only 'urn:example:invoice'"),
        ("rm money.xsd; xscream-compile invoice.xsd -o out", 1, "cannot include 'money.xsd': there is no such file"),
        (
            "sed -i '/<xs:include/{p;s/money/spare/}' invoice.xsd; xscream-compile invoice.xsd -o out",
            0,
            "invoice.xsd:5:3: warning: cannot include 'spare.xsd'",
        ),
        ("CC=no-cc xscream-compile invoice.xsd --try invoice.xml", 2, "cannot run the C compiler 'no-cc'; install"),
        ("JAVA_HOME=nowhere xscream-compile --version", 2, "Java 17 or later is needed"),
    ],
)
def test_first_mistakes(shell: Shell, command: str, status: int, cause: str) -> None:
    shell.copy_examples()
    assert cause in shell.run(command, status)
