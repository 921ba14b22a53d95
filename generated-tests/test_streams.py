"""Inputs of any size: records, runs of documents, long values, and bounded memory."""

import base64
import json
import re
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, repeat
from pathlib import Path
from xml.etree import ElementTree

import pytest

from support.builder import OPTIMIZED, SANITIZED, STRICT, Builder
from support.driver import Rig
from support.generator import MODES, Generator
from support.ledgers import ARRAYS, LEDGER, generate, save
from support.places import CASES, GENERATE_WORKLOAD, PROGRAMS, REAL, WORKLOADS, needs_shared
from support.processes import run

MEGABYTE = 10**6
ORDERS = WORKLOADS / "orders.xsd"
STREAMS = CASES / "streams" / "schema.xsd"


def test_records_are_the_elements_of_the_whole(builder: Builder, generator: Generator, tmp_path: Path) -> None:
    checker = builder.checker(generator.parser(LEDGER))
    document = save(tmp_path, "ledger", generate("ledger", 50_000))
    accounts = json.loads(run(checker, "--json", document).stdout)["ledger"]["account"]
    entries = [{"entry": entry} for account in accounts for day in account.get("day", []) for entry in day["entry"]]
    lines = run(checker, "--json", "--records", "entry", "--records", "part", document).stdout.splitlines()
    assert [json.loads(line) for line in lines] == entries


def test_an_unknown_record_name_is_refused(builder: Builder, generator: Generator) -> None:
    checker = builder.checker(generator.parser(LEDGER))
    assert "entri is no element of the schema" in run(checker, "--records", "entri", "-", status=2).stderr


@pytest.mark.parametrize("mode", MODES)
def test_a_run_of_documents(rig: Rig, tmp_path: Path, mode: str) -> None:
    first = '<?xml version="1.0"?><!DOCTYPE integers [<!ENTITY n "7">]><integers><item>&n;</item></integers>'
    text = f"{first}\n<!-- next -->\ufeff{first}<strings><item>a</item></strings>\n"
    documents = [save(tmp_path, "run", text), save(tmp_path, "stale", text + "<strings><item>&n;</item></strings>")]
    valid, stale = (outcome.first_error for outcome in rig.outcomes([ARRAYS], mode, documents, ["--many-documents"]))
    assert valid.accepted
    assert valid.lines("record") == stale.lines("record") == ["record integers", "record integers", "record strings"]
    assert stale.errors[0].startswith("malformed entity")


def test_a_document_is_delivered_at_its_last_byte(builder: Builder, generator: Generator) -> None:
    command = [builder.checker(generator.parser(ARRAYS)), "--many-documents", "--json", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as checker:
        for number in range(3):
            checker.stdin.write(b"<integers><item>%d</item></integers>" % number)
            assert json.loads(checker.stdout.readline()) == {"integers": {"item": [number]}}
    assert checker.returncode == 0


@needs_shared
def test_the_mzml_program(builder: Builder, generator: Generator) -> None:
    parser = generator.parser(REAL / "mzml/schema/mzML1.1.2_idx.xsd", "--parallel", name="mzml")
    program = builder.program(SANITIZED, [parser], PROGRAMS / "mzml.c", *STRICT)
    for name in ("tiny.pwiz.idx.mzML", "test.mzML"):
        document = REAL / "mzml/instances" / name
        head = ElementTree.parse(document).find("{*}mzML")
        expected = []
        for spectrum in head.iterfind(".//{*}spectrum"):
            peaks = base64.b64decode(spectrum.findtext(".//{*}binary"))
            expected.append(
                f"{head.find('{*}run').get('id')} {spectrum.get('index')}: {len(peaks)} bytes, sum {sum(peaks)}"
            )
        assert expected
        assert run(program, document).stdout.splitlines() == expected


@dataclass(frozen=True)
class Streamed:
    status: int
    messages: str
    resident: int


def stream(checker: Path, pieces: Iterable[bytes], *options: str) -> Streamed:
    """The peak is read while the checker still waits for the end of its input."""
    with subprocess.Popen([checker, *options, "-"], stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdin.writelines(pieces)
        process.stdin.flush()
        peak = re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{process.pid}/status").read_text())
        _, messages = process.communicate()
    return Streamed(process.returncode, messages.decode(), int(peak[1]) * 1024 if peak else 0)


def repeated(head: bytes, block: bytes, size: int, tail: bytes) -> Iterator[bytes]:
    return chain([head], repeat(block, size // len(block) + 1), [tail])


def assert_bounded(result: Streamed) -> None:
    assert result.status == 0, result.messages
    assert 0 < result.resident < 16 * MEGABYTE


linux = pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="skipped: the peak is read from /proc")
BOUNDED = [("noapi", False), ("sax", False), ("objects", True)]


@pytest.fixture(scope="module")
def orders() -> tuple[bytes, bytes, bytes]:
    text = run(GENERATE_WORKLOAD, "orders", "--size", "256K").stdout.encode()
    start, end = text.index(b"\n  <order "), text.rindex(b"\n</orders>")
    return text[:start], text[start:end], text[end:]


@pytest.mark.one_in(3)
@linux
@pytest.mark.parametrize(("mode", "records"), BOUNDED)
def test_five_gigabytes(
    builder: Builder, generator: Generator, orders: tuple[bytes, ...], mode: str, records: bool
) -> None:
    checker = builder.checker(generator.parser(ORDERS, mode=mode), OPTIMIZED)
    head, block, tail = orders
    assert_bounded(stream(checker, repeated(head, block, 5000 * MEGABYTE, tail), *["--records", "order"] * records))


@linux
def test_an_error_past_four_gigabytes(builder: Builder, generator: Generator) -> None:
    checker = builder.checker(generator.parser(ARRAYS, mode="noapi"), OPTIMIZED)
    block, count = b"\n" * 2**20, 2**12 + 1
    result = stream(checker, chain([b"<integers>"], repeat(block, count), [b"  <item>x</item></integers>"]))
    assert result.messages.startswith(f"-:{len(block) * count + 1}:9: error: item must be an xs:int")


@linux
@pytest.mark.parametrize(("mode", "records"), BOUNDED)
@pytest.mark.parametrize("schema", [STREAMS, "--any"], ids=["schema", "any"])
def test_a_million_parents(builder: Builder, generator: Generator, schema: Path, mode: str, records: bool) -> None:
    checker = builder.checker(generator.parser(schema, mode=mode), OPTIMIZED)
    block = b'\n<parent name="p"><title>t</title>\n <item>1</item>\n <item>2</item>\n <item>3</item></parent>' * 1000
    assert_bounded(
        stream(checker, chain([b"<root>"], repeat(block, 1000), [b"</root>"]), *["--records", "item"] * records)
    )


@linux
@pytest.mark.parametrize("mode", ["noapi", "sax"])
@pytest.mark.parametrize(
    ("name", "size"), [("text", 1000), ("mixed", 1000), ("words", 40), ("bytes", 100), ("numbers", 40)]
)
def test_one_long_text(builder: Builder, generator: Generator, mode: str, name: str, size: int) -> None:
    checker = builder.checker(generator.parser(STREAMS, mode=mode), OPTIMIZED)
    tag = name.encode()
    assert_bounded(
        stream(checker, repeated(b"<root><%s>" % tag, b"12345678\n" * 30_000, size * MEGABYTE, b"</%s></root>" % tag))
    )
