"""Documents made to exhaust a parser end in a verdict or a named limit, in 256 MB and 5 s of processor time.

Those below the limits are large enough that quadratic time would be far past that cap.
"""

import os
import re
import resource
import signal
import socket
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest

from support.builder import OPTIMIZED, Builder
from support.generator import MODES, Generator
from support.places import CASES, COMPILER, WORKLOADS
from support.processes import Word

SCHEMA = CASES / "limits" / "hostile.xsd"
MILLION = 10**6
VALID = ""
TERABYTE_VARINT = b"\x80" * 5 + b"\x20"


def capped(*command: Word, **caps: int) -> subprocess.CompletedProcess[str]:
    def apply_caps() -> None:
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)  # so that a write past FSIZE fails, as on a full disk
        for name, most in caps.items():
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (most, most))

    return subprocess.run(command, capture_output=True, text=True, preexec_fn=apply_caps, timeout=300, check=False)


def check(checker: Path, *words: Word) -> subprocess.CompletedProcess[str]:
    return capped(checker, *words, AS=256 * MILLION, CPU=5, STACK=128 * 1024)


def each(form: str, count: int) -> str:
    return "".join(form.format(i, i + 1) for i in range(count))


def leaf(name: str, text: str) -> str:
    return f"<r><{name}>{text}</{name}></r>"


def with_subset(declarations: str, root: str) -> str:
    return f"<!DOCTYPE r [{declarations}]>{root}"


def branches(depth: int) -> str:
    """Each path of the two names, up to this length."""
    return "<a>{0}</a><b>{0}</b>".format(branches(depth - 1)) if depth else ""


LAUGHS = each('<!ENTITY e{0} "&e{1};&e{1};">', 60) + '<!ENTITY e60 "ha">'
LONG_NAMESPACE = "urn:" + "n" * 4000

# Each document, and a part of the message that it must get.
DOCUMENTS: dict[str, tuple[Callable[[], str], str]] = {
    "nested": (lambda: "<r>" + "<n>" * MILLION + "</n>" * MILLION + "</r>", "max_depth"),
    "attributes": (lambda: "<r" + each(' a{0}=""', MILLION) + "/>", "max_attributes"),
    "namespaces": (lambda: "<r" + each(' xmlns:p{0}="u"', MILLION) + "/>", "max_attributes"),
    "exponential-entities": (lambda: with_subset(LAUGHS, leaf("string", "&e0;")), "max_entity_expansion"),
    "entities-in-attribute": (lambda: with_subset(LAUGHS, '<r a="&e0;"/>'), "max_entity_expansion"),
    "quadratic-entities": (
        lambda: with_subset(f'<!ENTITY e "{"a" * 100_000}">', leaf("string", "&e;" * 100_000)),
        "max_entity_expansion",
    ),
    "quadratic-defaults": (
        lambda: with_subset(f'<!ATTLIST n a CDATA "{"a" * 100_000}">', f"<r>{'<n/>' * 100_000}</r>"),
        "max_entity_expansion",
    ),
    "name": (lambda: "<" + "a" * 100 * MILLION + "/>", "max_name_size"),
    "comment": (lambda: "<r><!--" + "a" * 100 * MILLION, "max_markup_size"),
    "int": (lambda: leaf("int", "9" * MILLION), "must be at most 2147483647"),
    "integer": (lambda: leaf("integer", "9" * MILLION), VALID),
    "decimal": (lambda: leaf("decimal", "0." + "9" * MILLION), VALID),
    "double": (lambda: leaf("double", "0." + "3" * MILLION + "e" + "0" * MILLION), VALID),
    "duration": (lambda: leaf("duration", "P" + "9" * MILLION + "D"), "within the range that xscream holds"),
    "date-time": (lambda: leaf("dateTime", "2000-01-01T00:00:00." + "1" * MILLION), VALID),
    "ambiguous-pattern": (lambda: leaf("ambiguous", "a" * MILLION), "must match the pattern"),
    "pattern-without-dfa": (lambda: leaf("nondeterministic", "ab" * (MILLION // 2)), "must match the pattern"),
    "ambiguous-counts": (lambda: leaf("counted", "<a/>" * 200_000), VALID),
    "many-attributes": (lambda: "<r>" + ("<n" + each(' a{0}=""', 10_000) + "/>") * 50 + "</r>", VALID),
    "many-prefixes": (
        lambda: "<r>" + each('<n xmlns:p{0}="u">', 9000) + '<n p0:a=""/>' * 300_000 + "</n>" * 9000 + "</r>",
        VALID,
    ),
    "long-namespace": (lambda: f'<r xmlns:p="{LONG_NAMESPACE}">' + '<n p:a=""/>' * 200_000 + "</r>", VALID),
    "nested-entities": (
        lambda: with_subset(
            each('<!ENTITY e{0} "&e{1};">', 100_000) + f'<!ENTITY e100000 "{"<string/>" * 200_000}">', "<r>&e0;</r>"
        ),
        VALID,
    ),
    "alike-keys": (lambda: "<r>" + each("<keyed>" + "k" * 32 + "{0}</keyed><id>i{0}</id>", 200_000) + "</r>", VALID),
    "forward-references": (
        lambda: (
            f'<referring note="{"é y " * 200_000}" to="{each("i{0} ", 100_000)}">'
            + each("<id>i{0}</id>", 100_000)
            + "</referring>"
        ),
        VALID,
    ),
    "nested-constraints": (lambda: each('<scope k="{0}">', 1500) + "</scope>" * 1500, VALID),
    "ever-new-key-states": (lambda: f"<paths>{branches(17)}</paths>", VALID),
}


@pytest.fixture(scope="module")
def checkers(builder: Builder, generator: Generator) -> dict[str, Path]:
    return {mode: builder.checker(generator.parser(SCHEMA, mode=mode), OPTIMIZED) for mode in MODES}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_it_ends_within_the_caps(checkers: dict[str, Path], name: str, tmp_path: Path) -> None:
    make, message = DOCUMENTS[name]
    document = tmp_path / "hostile.xml"
    document.write_text(make())
    for mode, checker in checkers.items():
        result = check(checker, document)
        assert result.returncode == (message != VALID), (mode, result.stderr)
        assert message in result.stderr, mode
    document.unlink()


@pytest.mark.parametrize(
    "form", ["<r><!--{}--></r>", '<r a="{}"/>', "<r><?p {}?></r>", leaf("string", "<![CDATA[{}]]>")]
)
def test_one_byte_at_a_time(checkers: dict[str, Path], form: str, tmp_path: Path) -> None:
    (tmp_path / "long.xml").write_text(form.format("a>" * (MILLION // 2)))
    assert check(checkers["objects"], "--feed", "1", tmp_path / "long.xml").returncode == 0


@pytest.mark.parametrize(
    "frame",
    [
        b"\x05\x02\x08" + (2**38).to_bytes(8, "little") + b"\0",  # an array of 32-bit <int>
        b"\x81\x03" + TERABYTE_VARINT,  # a <string>
        b"\x06" + TERABYTE_VARINT,  # a comment
    ],
    ids=["array", "leaf", "comment"],
)
def test_a_binary_frame_that_claims_a_terabyte(checkers: dict[str, Path], frame: bytes, tmp_path: Path) -> None:
    names = b"\x01\x00" + b"\x02\x01r\x02\x03int\x02\x06string"
    start = b"\x89XSB\x01L\r\n" + b"\x02" + len(names).to_bytes(4, "little") + names + b"\x03\xff\xff\xff\xff\x01\x00"
    (tmp_path / "claim.xsb").write_bytes(start + frame + b"1234" * 1000)
    for checker in checkers.values():
        result = check(checker, tmp_path / "claim.xsb")
        assert result.returncode == 1
        assert re.search("before its document does|max_markup_size|max_value_size", result.stderr)


def test_the_stack_does_not_grow_with_the_depth(checkers: dict[str, Path], tmp_path: Path) -> None:
    (tmp_path / "deep.xml").write_text("<r>" + "<n>" * 9999 + "</n>" * 9999 + "</r>")
    assert check(checkers["objects"], "--json", tmp_path / "deep.xml").stdout.count('"n"') == 9999
    assert check(checkers["sax"], "--events", tmp_path / "deep.xml").stdout.count("end n") == 9999
    for mode in ("objects", "sax"):
        assert check(checkers[mode], "--binary", tmp_path / "deep.xsb", tmp_path / "deep.xml").returncode == 0
        assert check(checkers[mode], "--xml", tmp_path / "deep.xsb").stdout.count("<n") == 9999


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ('<!DOCTYPE r [<!ENTITY e SYSTEM "{0}">]><r><string>&e;</string></r>', "is never read"),
        ('<!DOCTYPE r [<!ENTITY % e SYSTEM "{0}"> %e;]><r/>', VALID),
        ('<!DOCTYPE r SYSTEM "{0}"><r/>', VALID),
        ('<r {1} xsi:noNamespaceSchemaLocation="{0}" xsi:schemaLocation="urn:other {0}"/>', VALID),
    ],
)
def test_a_document_opens_nothing(checkers: dict[str, Path], form: str, message: str, tmp_path: Path) -> None:
    """The file is a pipe without a writer: opening it to read would block until the test's time runs out."""
    pipe, document = tmp_path / "secret", tmp_path / "document.xml"
    os.mkfifo(pipe)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        for place in (pipe, pipe.as_uri(), f"http://127.0.0.1:{listener.getsockname()[1]}/secret"):
            document.write_text(form.format(place, 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"'))
            for checker in checkers.values():
                result = check(checker, document)
                assert (result.returncode, message in result.stderr) == (message != VALID, True), result.stderr
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.parametrize("mode", ["objects", "sax"])
def test_the_checker_reports_a_full_disk_and_changes_nothing(
    checkers: dict[str, Path], mode: str, tmp_path: Path
) -> None:
    document, output = tmp_path / "in.xml", tmp_path / "out.xsb"
    document.write_text(leaf("string", "a" * 100_000))
    output.write_text("before")
    result = capped(checkers[mode], "--binary", output, document, FSIZE=8192)
    assert (result.returncode, "File too large" in result.stderr) == (2, True)
    assert (output.read_text(), set(tmp_path.iterdir())) == ("before", {document, output})


def test_the_compiler_reports_a_full_disk_and_changes_nothing(generator: Generator, tmp_path: Path) -> None:
    generator.write(tmp_path, SCHEMA, "--name", "t", "--no-runtime")
    before = {file.name: file.read_bytes() for file in tmp_path.iterdir()}
    result = capped(COMPILER, WORKLOADS / "payments.xsd", "--name", "t", "--no-runtime", "-o", tmp_path, FSIZE=8192)
    assert result.returncode == 2
    assert f"error: {tmp_path}/t" in result.stderr
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == before
