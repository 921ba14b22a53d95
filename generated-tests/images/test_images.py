"""An image gives the schema that generated C has; a damaged one is refused, and a crafted one does no harm."""

import random
import re
import struct
import subprocess
import tarfile
import zlib
from pathlib import Path

import pytest

from support.builder import SANITIZED, TCC, Builder
from support.cases import OWN_GROUPS, REAL_FAMILIES, Group, read_groups
from support.checker import statistics
from support.generator import MODES, Generator
from support.places import CASES, GENERATE_WORKLOAD, ROOT, RUNTIME, SHARED, WORKLOADS, needs_shared
from support.processes import Word, run

HERE = Path(__file__).parent
INVOICE = ROOT / "schemas" / "examples" / "invoice.xsd"
VERSION_1 = HERE / "version1"
HEADER_SIZE = 20
REFUSED = 3  # the status of check_image
MALFORMED, LIMIT, IO = 1, 3, 5

WORKLOAD_GROUPS = [Group(path.stem, path.name, (str(path),), ()) for path in sorted(WORKLOADS.glob("*.xsd"))]
SAMPLE = Group("version1", "schema.xsd", (str(VERSION_1 / "schema.xsd"),), ())


def schema_words(arguments: tuple[str, ...]) -> list[str]:
    """Without the options that concern only C."""
    words = list(arguments)
    for option in ("--prefix", "--names", "--profile"):
        while option in words:
            del words[words.index(option) : words.index(option) + 2]
    return [word for word in words if word != "--unicode-names"]


def image_of(generator: Generator, file: Path, *arguments: Word) -> Path:
    status, messages = generator.compile(*arguments, "--image", file)
    assert status == 0, messages
    return file


def check_same_tables(generator: Generator, builder: Builder, group: Group, mode: str, folder: Path) -> None:
    parser = generator.parser(*group.arguments, mode=mode, direct=False)
    image = image_of(generator, folder / "schema.xsi", *schema_words(group.arguments))
    run(builder.with_subject(parser, HERE / "tables", TCC), image)


@pytest.fixture(scope="module")
def checker(builder: Builder) -> Path:
    return builder.from_folder(HERE / "checker", SANITIZED)


@pytest.fixture(scope="module")
def invoice(generator: Generator, tmp_path_factory: pytest.TempPathFactory) -> bytes:
    return image_of(generator, tmp_path_factory.mktemp("image") / "invoice.xsi", INVOICE).read_bytes()


@pytest.mark.parametrize("group", [SAMPLE, *OWN_GROUPS, *WORKLOAD_GROUPS], ids=lambda group: group.id)
def test_it_has_the_tables_and_offsets_of_generated_code(
    generator: Generator, builder: Builder, group: Group, tmp_path: Path
) -> None:
    for mode in MODES:
        check_same_tables(generator, builder, group, mode, tmp_path)


@pytest.mark.one_in(4)
@pytest.mark.parametrize("group", REAL_FAMILIES, ids=lambda group: group.id)
def test_so_do_those_of_real_schemas(generator: Generator, builder: Builder, group: Group, tmp_path: Path) -> None:
    check_same_tables(generator, builder, group, "objects", tmp_path)


@needs_shared
def test_and_those_of_the_w3c(
    generator: Generator, builder: Builder, tmp_path: Path, pytestconfig: pytest.Config
) -> None:
    with tarfile.open(SHARED / "conformance" / "xsd-instances.tar.xz") as archive:
        archive.extractall(tmp_path, (each for each in archive if each.name.endswith((".xsd", ".tsv"))), filter="data")
    (table,) = tmp_path.rglob("cases.tsv")
    groups = read_groups(table.parent)
    for group in random.Random(0).sample(groups, 40 if pytestconfig.getoption("sample") else 2000):
        if generator.compile(*group.arguments, "--image", tmp_path / "schema.xsi")[0] == 0:
            check_same_tables(generator, builder, group, "objects", tmp_path)


def outcome(*command: Word) -> tuple[int, bytes, bytes]:
    result = subprocess.run(command, capture_output=True, check=False)
    return result.returncode, result.stdout, result.stderr


@pytest.mark.one_in(4)
@pytest.mark.parametrize("group", OWN_GROUPS, ids=lambda group: group.id)
def test_it_gives_the_verdicts_errors_and_output_of_generated_code(
    generator: Generator, builder: Builder, checker: Path, group: Group, tmp_path: Path
) -> None:
    image = image_of(generator, tmp_path / "schema.xsi", *schema_words(group.arguments))
    documents = [case.instance for case in group.cases]
    split = ["--threads", "3", "--chunk-size", "40"]
    for mode, options in (("objects", ["--json", "--all-errors"]), ("sax", ["--events"]), ("noapi", [])):
        expected = outcome(builder.checker(generator.parser(*group.arguments, mode=mode)), *options, *documents)
        assert outcome(checker, image, mode, *options, *documents) == expected, mode
        assert outcome(checker, image, mode, *options, *split, *documents) == expected, mode


def events(output: str) -> list[object]:
    """With attributes as sets and without those of xsi, and with text joined, where it is no simple value's."""
    found = []
    for part in output.split("\0")[:-1]:
        kind, _, rest = part.partition(" ")
        if kind == "start":
            found += [part, set()]
        elif kind == "attribute":
            found[-1] |= set() if "/XMLSchema-instance}" in rest else {rest}
        elif kind == "text" and isinstance(found[-1], list):
            found[-1][0] += rest
        elif kind == "text":
            found.append([rest])
        else:
            has_value = len(rest.split(" ")) > 4
            found[-1:] = [part] if has_value and isinstance(found[-1], list) else [found[-1], part]
    return found


@pytest.mark.parametrize("folder", ["attributes", "lists-and-unions", "mixed", "nil", "substitution", "wildcards"])
def test_a_visit_gives_the_events_of_a_parse(
    generator: Generator, builder: Builder, folder: str, tmp_path: Path
) -> None:
    group = read_groups(CASES / folder)[0]
    image = image_of(generator, tmp_path / "schema.xsi", *group.arguments)
    documents = [case.instance for case in group.cases if case.valid and not case.flags]
    program = builder.from_folder(HERE / "visit", SANITIZED)
    parsed, visited = (events(run(program, image, way, *documents).stdout) for way in ("parse", "visit"))
    assert visited == parsed != []


def test_it_runs_in_the_table_loop_and_splits(generator: Generator, checker: Path, tmp_path: Path) -> None:
    image = image_of(generator, tmp_path / "orders.xsi", WORKLOADS / "orders.xsd")
    run(GENERATE_WORKLOAD, "orders", "--size", "300K", "-o", tmp_path / "orders.xml")
    script = tmp_path / "check"
    script.write_text(f'#!/bin/sh\nexec "{checker}" "{image}" objects "$@"\n')
    script.chmod(0o755)
    figures = statistics(script, tmp_path / "orders.xml", "--threads", "2", "--chunk-size", "100000")
    assert figures["engine"] < 3
    assert figures["adopted"] > 95


def test_the_stored_sample_of_version_1_loads(checker: Path) -> None:
    """Its files are never made again. Messages may change, so of each error only the place counts."""
    image = VERSION_1 / "schema.xsi"
    assert run(checker, image, "objects", "--json", VERSION_1 / "valid.xml").stdout == (
        VERSION_1 / "valid.json"
    ).read_text(encoding="utf-8")
    for mode in MODES:
        errors = run(checker, image, mode, "--all-errors", VERSION_1 / "invalid.xml", status=1).stderr
        assert re.findall(r"xml:(\d+:\d+): error", errors) == (VERSION_1 / "invalid.places").read_text().split()


def refusal(checker: Path, file: Path, image: bytes | None = None) -> tuple[int, str]:
    if image is not None:
        file.write_bytes(image)
    code, _, message = run(checker, file, "objects", status=REFUSED).stderr.strip().partition(" ")
    return int(code), message


def with_header(body: bytes) -> bytes:
    return b"\x89XSI\r\n\x1a\n" + struct.pack("<3I", 1, len(body), zlib.crc32(body)) + body


def test_damage_is_named(checker: Path, invoice: bytes, tmp_path: Path) -> None:
    file, body = tmp_path / "damaged.xsi", invoice[HEADER_SIZE:]
    assert with_header(body) == invoice
    for image, code, words in [
        (b"", MALFORMED, "no image"),
        (INVOICE.read_bytes(), MALFORMED, "no image"),
        (invoice.replace(b"\r\n", b"\n"), MALFORMED, "no image"),
        (invoice[:5], MALFORMED, "cut short"),
        (invoice[:-1], MALFORMED, "cut short"),
        (invoice + b"\n", MALFORMED, "bytes after its end"),
        (invoice.replace(b"customer", b"costumer"), MALFORMED, "checksum"),
        (invoice[:8] + b"\2" + invoice[9:], LIMIT, "has version 2"),
        (with_header(body[:-1]), MALFORMED, "ends too soon"),
        (with_header(body + b"\0"), MALFORMED, "goes on after"),
        (with_header(body.replace(b"customer", b"cust>mer")), MALFORMED, "no NCName"),
        (with_header(body.replace(b"customer", b"cust\xffmer")), MALFORMED, "not UTF-8"),
        (with_header(b"\xff\xff\xff\xff\x0f"), MALFORMED, "count is larger"),
    ]:
        found, message = refusal(checker, file, image)
        assert (found, words in message) == (code, True), message
    assert refusal(checker, tmp_path / "absent") == (IO, f"cannot read {tmp_path}/absent: No such file or directory")
    assert refusal(checker, tmp_path)[0] == IO
    assert "no image" in refusal(checker, Path("/dev/zero"))[1]


def test_a_crafted_one_is_refused_or_runs_safely(
    generator: Generator, builder: Builder, tmp_path: Path, pytestconfig: pytest.Config
) -> None:
    pairs = [file for name in ("valid.xml", "invalid.xml") for file in (VERSION_1 / "schema.xsi", VERSION_1 / name)]
    for number, group in enumerate(OWN_GROUPS):
        image = image_of(generator, tmp_path / f"{number}.xsi", *schema_words(group.arguments))
        small = [case for case in group.cases if case.instance.stat().st_size < 8192]
        pairs += [file for case in small[:1] + small[-1:] for file in (image, case.instance)]
    count = 100 if pytestconfig.getoption("sample") else 3000
    mutate = builder.from_folder(HERE / "crafted", SANITIZED, RUNTIME / "fuzz" / "image.c")
    loaded = int(run(mutate, str(count), *pairs).stdout)
    assert 0.05 < loaded / (count * len(pairs) / 2) < 0.95


def test_the_compiler_replaces_only_an_image(generator: Generator, invoice: bytes, tmp_path: Path) -> None:
    schema = tmp_path / "mine.xsd"
    schema.write_text("<mine/>")
    for place in (schema, tmp_path):
        status, messages = generator.compile(INVOICE, "--image", place)
        assert (status, "is in the way" in messages) == (2, True)
    assert schema.read_text() == "<mine/>"

    image = image_of(generator, tmp_path / "new" / "a.xsi", "--any")
    assert image_of(generator, image, INVOICE, "--depfile", tmp_path / "a.d").read_bytes() == invoice
    assert "money.xsd" in (tmp_path / "a.d").read_text()
    assert generator.compile(schema, "--image", image)[0] == 1
    assert image.read_bytes() == invoice
    status, messages = generator.compile(INVOICE, "--image", image, "--mode", "sax")
    assert (status, "--image cannot be combined with --mode" in messages) == (2, True)
