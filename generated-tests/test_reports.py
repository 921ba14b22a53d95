"""Nothing is dropped without a word, and an error names its cause."""

import bz2
import lzma
import subprocess
from pathlib import Path

import pytest

from support.builder import SANITIZED, STRICT, Builder
from support.generator import Generator
from support.places import PROGRAMS
from support.processes import run

OPTIONAL = "".join(f'<element name="o{number}" minOccurs="0"/>' for number in range(10))
SCHEMA = f"""<schema xmlns="http://www.w3.org/2001/XMLSchema">
<element name="a"><complexType><sequence>
  <element name="b" type="int" minOccurs="0" maxOccurs="unbounded"/>
</sequence></complexType></element>
<element name="row"><complexType><sequence>
  <sequence minOccurs="0"><element name="x"/><element name="y"/></sequence>{OPTIONAL}
  <choice><element name="this"/><element name="that"/></choice><element name="last"/>
</sequence></complexType></element>
<element name="set"><complexType><all>{OPTIONAL}<element name="this"/></all></complexType></element>
</schema>"""


@pytest.fixture(scope="module")
def schema(tmp_path_factory: pytest.TempPathFactory) -> Path:
    path = tmp_path_factory.mktemp("reports") / "s.xsd"
    path.write_text(SCHEMA)
    return path


@pytest.fixture(scope="module")
def checker(builder: Builder, generator: Generator, schema: Path) -> Path:
    return builder.checker(generator.parser(schema, "--parallel"))


@pytest.fixture
def complaints(checker: Path, tmp_path: Path):
    def check(document: str | bytes, *options: str, status: int = 1) -> str:
        (tmp_path / "d").write_bytes(document.encode() if isinstance(document, str) else document)
        return run(checker, *options, "d", status=status, cwd=tmp_path).stderr

    return check


def test_callbacks_signals_and_slow_peers(builder: Builder, generator: Generator, schema: Path) -> None:
    run(builder.program(SANITIZED, [generator.parser(schema, "--parallel")], PROGRAMS / "callbacks.c", *STRICT))


def test_required_children_are_named_first(complaints) -> None:
    for document in ("<row/>", "<row><o0/><last/></row>"):
        assert "expected <this>, <that>, <" in complaints(document)
    assert "expected <this>, <o0>" in complaints("<set><other/></set>")


def test_compression_is_named(complaints) -> None:
    samples = {"bzip2": bz2.compress(b"<a/>"), "xz": lzma.compress(b"<a/>"), "zstd": b"\x28\xb5\x2f\xfd\x20"}
    for name, data in samples.items():
        assert f"this is compressed {name} data" in complaints(data)


def test_a_record_that_nothing_declares_or_has_is_named(complaints) -> None:
    document = "<set><this><inner/></this></set>"
    found = complaints(document, "--records", "thsi", "--records", "inner", "--records", "last", status=0)
    assert found.count("warning") == 1
    assert "thsi is no element of the schema, and no record had that name; did you mean this?" in found


@pytest.mark.parametrize("options", [[], ["--threads=3", "--chunk-size=200"], ["--repeat=2", "--feed=7"]])
def test_what_is_skipped_is_counted(complaints, options: list[str]) -> None:
    document = "<a>" + '\n<b n="1">1</b><b>2</b><c><d/></c>' * 500 + "<p:e xmlns:p='urn:p'/></a>"
    assert complaints(document, "--skip-unknown", *options, status=0).splitlines() == [
        "d:2:4: warning: skipped attribute n 500 times",
        "d:2:23: warning: skipped element <c> 500 times",
        "d:501:34: warning: skipped element <{urn:p}e> 1 time",
    ]


def test_skipped_names_take_bounded_memory(complaints) -> None:
    document = "<a>" + "".join(f"<c{number}/>" for number in range(1200)) + "</a>"
    assert complaints(document, "--skip-unknown", status=0).endswith("skipped further names 200 times\n")


def test_the_cap_on_errors_can_be_lifted(complaints) -> None:
    document = "<a>" + "<b>x</b>" * 1100 + "</a>"
    for options, count in (([], 1000), (["--max-errors", "3"], 3), (["--max-errors=0"], 1100)):
        assert complaints(document, "--all-errors", *options).count("xs:int") == count
    assert complaints("<a><b>x</b></a>" * 5, "--many-documents", "--all-errors", "--max-errors=1").count("xs:int") == 5
    assert "needs --all-errors" in complaints(document, "--max-errors=5", status=2)


def test_events_stop_at_a_closed_pipe(builder: Builder, generator: Generator) -> None:
    """A service often ignores SIGPIPE, as Python does, and its children then do too."""
    command = [builder.checker(generator.parser("--any", mode="sax")), "--events", "-", "-"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes, bufsize=0, restore_signals=False) as checker:
        checker.stdout.close()
        with pytest.raises(BrokenPipeError):
            checker.stdin.writelines([b"<a>", *[b"<b/>" * 1000] * 2000])
        assert checker.stderr.read() == b"-: error: cannot write the output: Broken pipe\n"
    assert checker.returncode == 2
