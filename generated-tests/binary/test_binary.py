"""Binary XML is read as its text would be, in every mode and every way, and damage is reported with its offset."""

import random
import re
from collections.abc import Callable
from itertools import product
from pathlib import Path

import pytest

from binary.frames import NO_ZONE, OPEN, Encoder, Value, string, text, value_frame
from support.builder import SANITIZED, Builder
from support.driver import Outcome, drive
from support.generator import MODES, Generator
from support.places import ROOT
from support.processes import run

HERE = Path(__file__).parent
SCHEMA = HERE / "schema.xsd"
SAMPLES = sorted(HERE.glob("version*/*.xsb"))
LAST = "long enough for the loop to take all that stands before it, and not the complete steps"


def write_all(folder: Path, documents: list[bytes], suffix: str) -> list[Path]:
    paths = [folder / f"{number}{suffix}" for number in range(len(documents))]
    for path, document in zip(paths, documents, strict=True):
        path.write_bytes(document)
    return paths


def around(encoder: Encoder, *frames: bytes, size: int | None = None) -> bytes:
    last, default = encoder.leaf("last", text(LAST)), b"\x00" + string("") + b"\x01"
    return encoder.document(encoder.element("all", *frames, last, head=default, size=size))


def in_every_way(generator: Generator, builder: Builder, mode: str, documents: list[Path]) -> list[Outcome]:
    return drive(builder.driver(generator.parser(SCHEMA, "--parallel", mode=mode)), documents)


def test_each_version_has_samples_in_both_byte_orders() -> None:
    assert {path.read_bytes()[4:6] for path in SAMPLES} == {b"\x01L", b"\x01B"}


@pytest.mark.parametrize("mode", MODES)
def test_samples_read_as_their_text_does(generator: Generator, builder: Builder, mode: str) -> None:
    original, *samples = in_every_way(generator, builder, mode, [HERE / "sample.xml", *SAMPLES])
    for path, sample in zip(SAMPLES, samples, strict=True):
        assert sample.first_error.accepted, path
        assert sample.first_error.json == original.first_error.json, path
        assert sample.first_error.lines("start", "attribute", "end") == original.first_error.lines(
            "start", "attribute", "end"
        )
        assert sample.first_error.direct_bytes > path.stat().st_size / 4


def test_samples_need_no_schema(generator: Generator, builder: Builder, tmp_path: Path) -> None:
    events, tree = (builder.checker(generator.parser("--any", mode=mode)) for mode in ("sax", "objects"))
    expected = re.sub(r"\n +|\n(?=</all)", "", (HERE / "sample.xml").read_text(encoding="utf-8"))
    (tmp_path / "compact.xml").write_text(expected, encoding="utf-8")
    for path in SAMPLES:
        assert run(tree, "--json", path).stdout == run(tree, "--json", tmp_path / "compact.xml").stdout
        if path.stem.startswith("events"):
            assert run(events, "--xml", path).stdout == expected


def natives(encoder: Encoder) -> list[tuple[Value, str]]:
    """Values, and the text that each means."""
    return [
        (text("1"), "1"),
        (text(""), ""),
        (text(" é "), " é "),
        ((0x02, string(b"\xd7\x6d\xf8")), "1234"),
        ((0x03, string(b"\x12")), "12"),
        (encoder.packed("h", [1, 999]), "1 999"),
        (encoder.packed("q", [1000], padding=3), "1000"),
        (encoder.packed("d", [1, 2, 3, 4, 5]), "1 2 3 4 5"),
        (encoder.number("?", 1), "true"),
        (encoder.number("b", -1), "-1"),
        (encoder.number("H", 256), "256"),
        (encoder.number("i", 0), "0"),
        (encoder.number("q", 2**40), "1099511627776"),
        (encoder.number("Q", 2**64 - 1), "18446744073709551615"),
        (encoder.number("f", 0.1), "0.1"),
        (encoder.number("d", 1e21), "1e21"),
        (encoder.number("d", 7), "7"),
        (encoder.decimal(1250, 3), "1.250"),
        (encoder.decimal(-1251, 3), "-1.251"),
        (encoder.decimal(5, 0), "5"),
        (encoder.date(2024, 2, 29, -90), "2024-02-29-01:30"),
        (encoder.date(1999, 0, 0), "1999"),
        (encoder.date(0, 2, 29), "--02-29"),
        ((0x13, encoder.pack("BBBIh", 1, 2, 3, 0, 0)), "01:02:03Z"),
        ((0x14, encoder.pack("i5BIh", 1, 2, 3, 4, 5, 6, 10**8, NO_ZONE)), "0001-02-03T04:05:06.1"),
        ((0x15, encoder.pack("qqIB", 13, 86461, 0, 1)), "-P1Y1M1DT1M1S"),
    ]


@pytest.mark.parametrize(("mode", "order"), [("objects", "<"), ("objects", ">"), ("sax", "<"), ("noapi", "<")])
def test_every_value_under_every_type_means_its_text(
    generator: Generator, builder: Builder, tmp_path: Path, mode: str, order: str
) -> None:
    encoder = Encoder(order)
    schema = SCHEMA.read_text()
    names = re.findall(r'element name="(\w+)"', schema[schema.index('name="Values">') :])
    binary, twins = [], []
    for name, (value, spelled) in product([*names, "@n"], natives(encoder)):
        if name == "@n":
            frame, twin = encoder.element("values", head=encoder.attribute("n", value)), f'<values n="{spelled}"/>'
        elif name == "price":
            price = encoder.element(name, value_frame(value), head=encoder.attribute("unit", text("g")))
            frame, twin = encoder.element("values", price), f'<values><price unit="g">{spelled}</price></values>'
        else:
            frame = encoder.element("values", encoder.leaf(name, value))
            twin = f"<values><{name}>{spelled}</{name}></values>"
        binary.append(around(encoder, frame))
        twins.append(f'<all xmlns="urn:b">{twin}<last>{LAST}</last></all>'.encode())
    for name, letter, items in product(["d", "small"], "hqd", [[], [1], [1, 1000], [1, 2, 3, 4], [1, 2, 3, 4, 5]]):
        halves = [
            encoder.array(name, encoder.packed(letter, half, padding=len(items))) for half in (items[:2], items[2:])
        ]
        binary.append(around(encoder, encoder.element("values"), *halves, size=OPEN))
        leaves = "".join(f"<{name}>{item}</{name}>" for item in items)
        twins.append(f'<all xmlns="urn:b"><values/>{leaves}<last>{LAST}</last></all>'.encode())

    checker = builder.checker(generator.parser(SCHEMA, "--parallel", mode=mode), SANITIZED)
    shown = {"objects": ["--json"], "sax": ["--events"], "noapi": []}[mode]

    def outcome(documents: list[bytes], suffix: str, *options: str) -> tuple[list[str], list[str]]:
        result = run(checker, *shown, *options, *write_all(tmp_path, documents, suffix), status=1)
        errors = re.findall(r"(\d+)\.\w+:\d+:\d+: error: (.*)\n(?:  at (/\S*))?", result.stderr)
        return result.stdout.splitlines(), errors

    expected = outcome(twins, ".xml")
    assert 100 < len(expected[1]) < len(twins) - 100
    for options in ([], ["--feed", "3"]):
        output, errors = outcome(binary, ".xsb", *options)
        assert errors == expected[1]
        assert output == expected[0]


def in_values(make: Callable[[Encoder], bytes]) -> Callable[[Encoder], bytes]:
    return lambda e: around(e, e.element("values", make(e)))


def with_head(make: Callable[[Encoder], bytes]) -> Callable[[Encoder], bytes]:
    return lambda e: around(e, e.element("values", head=make(e)))


DAMAGED = {
    "of version 2, and only 1": lambda e: around(e).replace(b"XSB\x01", b"XSB\x02"),
    "byte order": lambda e: around(e).replace(b"L\r", b"l\r"),
    "text mode": lambda e: around(e).replace(b"\r\n", b"\n"),
    "bytes follow": lambda e: around(e, e.element("values")) + b"\x00",
    "may stand here": lambda e: e.document(value_frame(text("a"))),
    "kind of this frame": in_values(lambda _: b"\x08"),
    "type of this value": in_values(lambda e: e.leaf("int", (0x16, b""))),
    "has this number": in_values(lambda _: b"\x81\x7f\x00"),
    "number is too long": in_values(lambda _: b"\x81" + b"\xff" * 10),
    "no character of XML": in_values(lambda e: e.leaf("string", text(b"ab\xc3("))),
    "out of range": in_values(lambda e: e.leaf("date", e.date(2023, 2, 29))),
    "cannot be packed": in_values(lambda e: e.leaf("list", (0x04, b"\x01" + bytes(9)))),
    "count or padding": in_values(lambda e: e.leaf("list", e.packed("h", [], count=2**63))),
    "padding is not zero": in_values(lambda e: e.leaf("list", (0x04, e.pack("BQBB", 7, 0, 1, 1)))),
    "past the end of its parent": in_values(lambda e: e.leaf("list", e.packed("d", [], count=2**37))),
    "does not end where": lambda e: around(e, e.element("values", size=9), e.element("values")),
    "too small for its head": lambda e: around(e, e.element("values", size=2)),
    "element that has a size": in_values(lambda e: b"\x02" + e.pack("I", 0)),
    "no such comment": in_values(lambda _: b"\x06" + string("a--b")),
    "no such processing": in_values(lambda _: b"\x07" + string("XML") + string("")),
    "this is no name": in_values(lambda e: e.leaf("a b", text(""))),
    "is reserved": lambda _: around(Encoder(namespace="http://www.w3.org/2000/xmlns/")),
    "this is no prefix": with_head(lambda _: b"\x00" + string("a:b") + b"\x01"),
    "needs a namespace": with_head(lambda _: b"\x00" + string("a") + b"\x02"),
    "named xmlns": with_head(lambda e: e.attribute("xmlns", text("urn:a"))),
    "stands twice": with_head(lambda e: e.attribute("n", text("1")) * 2),
    "past the end of its frame": with_head(lambda e: e.attribute("n", (0x09, b"\x01"))),
    "before its document does": lambda e: e.document(
        e.element("all", e.element("values"), size=OPEN)[:-1] + e.array("d", e.packed("d", [1], count=2**37))
    ),
}


def test_damage_is_named(generator: Generator, builder: Builder, tmp_path: Path) -> None:
    documents = write_all(tmp_path, [make(Encoder()) for make in DAMAGED.values()], ".xsb")
    for cause, outcome in zip(DAMAGED, in_every_way(generator, builder, "objects", documents), strict=True):
        (error,) = outcome.first_error.errors
        assert cause in error
        column, offset = re.findall(r"^malformed \S+ 1:(\d+) offset=(\d+)", error)[0]
        assert int(column) == int(offset) + 1
        assert "at offset" not in error or f"at offset {offset}" in error


def test_cut_or_scrambled_samples_get_one_verdict_however_they_come(
    generator: Generator, builder: Builder, tmp_path: Path
) -> None:
    checker = builder.checker(generator.parser(SCHEMA, "--parallel"), SANITIZED)
    sample = SAMPLES[0].read_bytes()
    cut = run(checker, *write_all(tmp_path, [sample[:size] for size in range(4, len(sample))], ".xsb"), status=1)
    assert re.findall(r"ends at offset (\d+), before", cut.stderr) == [str(size) for size in range(4, len(sample))]

    dice = random.Random(1)
    scrambled = [
        original[:at] + dice.randbytes(1) + original[at + 1 :]
        for original in (path.read_bytes() for path in SAMPLES)
        for at in range(8, len(original))
    ]
    documents = write_all(tmp_path, scrambled, ".xsb")
    whole, fed = (run(checker, "--json", *options, *documents, status=1) for options in ([], ["--feed", "1"]))
    assert (whole.stdout, whole.stderr) == (fed.stdout, fed.stderr)


@pytest.mark.parametrize("mode", MODES)
def test_a_prefix_ends_with_its_element(generator: Generator, builder: Builder, mode: str, tmp_path: Path) -> None:
    encoder = Encoder()
    name, declaration = encoder.leaf("QName", text("p:a")), b"\x00" + string("p") + b"\x01"
    declares = encoder.element("values", name, head=declaration)
    documents = [around(encoder, declares, second) for second in (declares, encoder.element("values", name))]
    checker = builder.checker(generator.parser(SCHEMA, "--parallel", mode=mode))
    valid, invalid = write_all(tmp_path, documents, ".xsb")
    run(checker, valid)
    assert "/all/values[2]/QName" in run(checker, invalid, status=1).stderr


def test_an_unknown_element_is_stepped_over_unread(generator: Generator, builder: Builder, tmp_path: Path) -> None:
    encoder = Encoder()
    (document,) = write_all(
        tmp_path, [around(encoder, encoder.element("values"), encoder.element("new", b"\xff" * 99))], ".xsb"
    )
    checker = builder.checker(generator.parser(SCHEMA, "--parallel"), SANITIZED)
    for options in ([], ["--feed", "7"]):
        assert LAST in run(checker, "--skip-unknown", "--json", *options, document).stdout


@pytest.mark.parametrize("mode", ["objects", "sax"])
def test_a_large_element_in_a_file_has_its_size(
    generator: Generator, builder: Builder, tmp_path: Path, mode: str
) -> None:
    source, target = tmp_path / "in.xml", tmp_path / "out.xsb"
    source.write_text(
        '<all xmlns="urn:b"><values><string/></values><p><last/>'
        + f"<string>{LAST}</string>" * 30_000
        + "</p><last/></all>"
    )
    run(builder.checker(generator.parser(SCHEMA, "--parallel", mode=mode)), "--binary", target, source)
    data = target.read_bytes()
    root = 13 + int.from_bytes(data[9:13], "little" if data[5:6] == b"L" else "big")
    assert data[root : root + 5] == b"\x03" + Encoder("=").pack("I", len(data) - root - 6)


@pytest.mark.parametrize("share_of_new_names", [0.00001, 0.5])
def test_sizes_stay_right_when_names_come_late(
    generator: Generator, builder: Builder, tmp_path: Path, share_of_new_names: float
) -> None:
    """Sizes are filled in after the writer has read its bytes back, so only a second reading checks them."""
    dice = random.Random(2)
    parts, open_names, newest = ["<r>"], [], 0
    for _ in range(200_000):
        if open_names and dice.random() < 0.51:
            parts.append(f"</n{open_names.pop()}>")
        else:
            newest += dice.random() < share_of_new_names
            open_names.append(newest)
            parts.append(f"<n{newest}>" + "x" * dice.randrange(1, 200))
    text = "".join([*parts, *(f"</n{name}>" for name in reversed(open_names)), "</r>"])
    (tmp_path / "in.xml").write_text(text)
    checker = builder.checker(generator.parser("--any", mode="sax"))
    run(checker, "--binary", tmp_path / "out.xsb", tmp_path / "in.xml")
    assert run(checker, "--xml", tmp_path / "out.xsb").stdout.splitlines()[1:] == [text]


def test_the_example_of_the_specification_is_what_we_write(
    generator: Generator, builder: Builder, tmp_path: Path
) -> None:
    page = (ROOT / "docs/binary-format.md").read_text(encoding="utf-8")
    listing = page.split("```text\n")[1].split("```")[0]
    (tmp_path / "in.xml").write_text(re.findall(r"`(<r .*</r>)`", page)[0])
    (tmp_path / "r.xsd").write_text(
        '<schema xmlns="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:a" elementFormDefault="qualified">'
        '<element name="r"><complexType><sequence><element name="d" type="short" maxOccurs="9"/></sequence>'
        '<attribute name="n" type="int"/></complexType></element></schema>'
    )
    run(builder.checker(generator.parser(tmp_path / "r.xsd")), "--binary", tmp_path / "out.xsb", tmp_path / "in.xml")
    assert (tmp_path / "out.xsb").read_bytes() == bytes.fromhex(
        " ".join(re.findall(r"\b[0-9A-F]{2}\b", "\n".join(line[:36] for line in listing.splitlines())))
    )
