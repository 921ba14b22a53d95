"""No ordinary feature is left to the engine, and the memory of tags changes no result and stays within its bounds."""

import json
import random
from collections.abc import Iterable
from pathlib import Path
from xml.etree import ElementTree

import pytest

from support.builder import SANITIZED, Builder
from support.checker import statistics
from support.driver import Rig
from support.generator import MODES, Generator
from support.processes import run

SCHEMA = Path(__file__).with_name("features.xsd")
ROOT = (
    '<r xmlns="urn:f" xmlns:f="urn:f" xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:o="urn:other"'
    ' xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">'
)
MEBIBYTE = 1 << 20

# "#" stands for a number that no other item has.
FEATURES = {
    "default namespace": '<pair xmlns="urn:f"><a>#</a></pair>',
    "prefix": '<p:pair n="1" xmlns:p="urn:f"><p:a>#</p:a></p:pair>',
    "declaration on a leaf": '<text xmlns:p="urn:p">#</text>',
    "long prefix": '<quiteLongPrefix:text xmlns:quiteLongPrefix="urn:f">#</quiteLongPrefix:text>',
    "xsi:type": '<pair n="#" xsi:type="Triple"><a>1</a><c>2024-02-29</c></pair>',
    "xsi:type of a value": '<number xsi:type="xs:int">#</number>',
    "xsi:type with its prefix": '<anything xmlns:s="http://www.w3.org/2001/XMLSchema" xsi:type="s:int">#</anything>',
    "nil": '<number xsi:nil="true"/><pair n="#" xsi:nil="1"></pair><number xsi:nil="false">1</number>',
    "schema location": '<pair xsi:schemaLocation="urn:f f#.xsd"><a>1</a></pair>',
    "IDs": '<tag id="t#" ref="l#"/><label>l#</label><tag refs="t# l#"/>',
    "keys": '<keyed><tag key="#" to="b"/><tag key="b"/><pair><a>#</a><b>x</b></pair></keyed>',
    "repeated references": '<keyed><tag key="k"/><link to="k"/><link to="k"/><link to="k"/></keyed>',
    "keys of several fields": '<versions><use name="a#" v="1"/><thing name="a#" v="1" order="#"/><use name="b"/>'
    '<thing name="a" v="#1"><thing name="a#" v=""/></thing><use v="" name="a#"></use></versions>',
    "attribute defaults": '<tag version="1.0" f:qualified="#"/>',
    "element defaults": "<defaulted/><defaulted></defaulted><defaulted>#</defaulted><fixed>7</fixed>",
    "wildcard": '<open><o:x k="#"><o:y>1</o:y></o:x><member><a>1</a><c>2024-01-01</c></member></open>',
    "wildcard with declarations": '<open><x xmlns="urn:x"><y xmlns:z="urn:z" z:k="#">1</y></x></open>',
    "attribute wildcard": '<open o:k="#" xml:lang="en"/>',
    "xs:all": "<all><a>#</a><pair><a>1</a></pair></all><all><pair><a>1</a></pair><b>x</b><a>2</a></all>",
    "counted group": "<counted><a>#</a><a>2</a><b>x</b></counted>",
    "substitution": "<member><a>#</a><c>2024-01-01</c></member>",
    "mixed content": "<prose>One <b>#</b>, two &amp; <b><b/>three</b></prose>",
    "comments": "<!-- # --><text>a</text><!-- é -->",
    "comments in text": "<text>a<!-- # -->b</text><prose>a<!-- é --><b/></prose>",
    "instructions": "<?page #?><text>a</text>",
    "CDATA": "<text><![CDATA[<#>]]></text>",
    "references": '<text>&lt;#&gt; ]] &amp; &#233;\r\n&quot;</text><tag key="&lt;#"/>',
    "other letters": "<größe>#</größe><text>größer</text>",
    "long names": "<aNameThatIsLongerThanOneScanOfThirtyTwoBytes>#</aNameThatIsLongerThanOneScanOfThirtyTwoBytes>",
    "long indentation": f"{' ' * 90}<pair>\n{' ' * 94}<a>#</a>\n{' ' * 90}</pair>",
    "deep indentation": f"{' ' * 34}<pair>\n{' ' * 40}<a>#</a>\r\n{' ' * 39}<b/>\n{' ' * 36}</pair>",
    "nested structs": '<row day="2024-02-29"><line>#</line><row either="red"><price net="1">1.50</price></row></row>',
    "CRLF and tabs": "\r\n\t<pair>\r\n\t\t<a>#</a>\r\n\t</pair>",
    "odd spacing": "<pair\n  n = '#' ><a >1</a ></pair\n>",
    "collapsed values": "<token>\n  a  #\n</token><number> # </number>",
    "QNames": "<name>xs:n#</name>",
    "other built-in types": "<span>P#D</span><bytes>QUJD\nREVG</bytes><uri>http://example.org/#?a=%20</uri>",
    "patterns and enumerations": "<code>AB.#</code><code>A.1</code><colour>green</colour>",
    "unions": "<either>#</either><either>red</either><either>A.1</either><either>007</either>",
    "lists": "<numbers>#.5 1e3\n  -2 </numbers><numbers>INF 1</numbers><numbers/><words>a# b</words>",
}


def items(forms: Iterable[str], numbers: range) -> str:
    forms = [form.replace("&#", "&\0") for form in forms]
    return "".join(f"\n  {form.replace('#', str(number))}" for number in numbers for form in forms).replace("\0", "#")


def write(path: Path, content: str, prolog: str = "", encoding: str = "utf-8") -> Path:
    path.write_bytes(f"{prolog}{ROOT}{content}\n</r>\n".encode(encoding))
    return path


def engine_share(checker: Path, document: Path, *options: str) -> float:
    return statistics(checker, document, "--repeat", "3", *options)["engine"]


@pytest.mark.parametrize("mode", MODES)
def test_the_engine_takes_no_feature(generator: Generator, builder: Builder, tmp_path: Path, mode: str) -> None:
    checker = builder.checker(generator.parser(SCHEMA, mode=mode))
    document = tmp_path / "r.xml"
    shares = {
        name: engine_share(checker, write(document, items([form], range(1000)))) for name, form in FEATURES.items()
    }
    content = items([FEATURES["prefix"], "<text>größer</text>"], range(1000))
    for encoding in ("iso-8859-1", "utf-16"):
        prolog = f'<?xml version="1.0" encoding="{encoding}"?>'
        shares[encoding] = engine_share(checker, write(document, content, prolog, encoding))
    shares["doctype"] = engine_share(checker, write(document, content, '<!DOCTYPE r [<!ENTITY e "unused">]>'))
    shares["pieces"] = engine_share(checker, write(document, content), "--feed", "32768")
    if mode == "sax":
        del shares["comments in text"]  # their events stand between those of the text
    if mode == "objects":
        shares["records"] = engine_share(checker, document, "--records", "pair")
        shares["ancestors"] = engine_share(checker, document, "--records", "a")
    assert {name: share for name, share in shares.items() if share >= 2} == {}


def test_a_warm_parser_knows_the_root(generator: Generator, builder: Builder, tmp_path: Path) -> None:
    checker = builder.checker(generator.parser(SCHEMA))
    document = write(tmp_path / "r.xml", items([FEATURES["substitution"]], range(10)), "<!-- a message -->\n")
    assert statistics(checker, document)["engine"] > 20
    assert statistics(checker, document, "--repeat", "200")["engine"] < 3


@pytest.mark.one_in(3)
@pytest.mark.parametrize("mode", MODES)
def test_layouts_that_change_midway(rig: Rig, tmp_path: Path, mode: str) -> None:
    """Each fault comes when its tags are known."""
    usual = items(FEATURES.values(), range(2))
    other = items(FEATURES.values(), range(2, 3)).replace("\n  ", "\r\n\t").replace('"', "'")
    faults = [
        '<tag id="t0" ref="nowhere"/>',
        '<keyed><tag key="1" to="c"/><tag key="1"/><pair><a>1</a><b>x</b></pair><pair><a>01</a><b>x</b></pair></keyed>',
        '<keyed><tag key="j"/><link to="k"/><link to="k"/><link to="k"/></keyed>',
        '<versions><use name="a" v="2"/><thing name="a" v="1" order="1"/><thing name="a" v="1" order="01"/>'
        '<thing name="b"/><use name="a1" v=""/></versions>',
        "<all><b>x</b><a>1</a></all><all><a>1</a><a>1</a></all><counted><a>1</a></counted><fixed>8</fixed><code>A.</code>",
        '<pair n="1" xsi:nil="1"><a>1</a></pair><numbers>1 x</numbers><tag version="1.1" f:qualified="1"/>',
        '<p:pair n="1" xmlns:p="urn:g"><p:a>1</p:a></p:pair>',
    ]
    valid = write(tmp_path / "valid.xml", usual + other)
    invalid = write(tmp_path / "invalid.xml", usual + items(faults, range(1)) + other)
    good, bad = rig.outcomes([SCHEMA], mode, [valid, invalid], ["--places=6"])
    assert good.first_error.accepted
    rules = {error.split()[1] for error in bad.all_errors.errors}
    assert rules >= {"duplicate-id", "idref", "fixed", "pattern", "type", "unexpected-element"}
    assert sum(r"no key with the value \"k\"" in error for error in bad.all_errors.errors) == 3
    for message in (
        r"finds no key with the value \"a, 2\"",
        r"finds no key with the value \"a1, \"",
        r"byVersion already has the value \"a, 1\"",
        r"byOrder already has the value \"1, 01\"",
        "byVersion needs a value for @v",
    ):
        assert sum(message in error for error in bad.all_errors.errors) == 1, message
    if mode == "objects":
        for record in ("pair", "tag", "keyed", "price"):  # with children, as one tag, with keys, and below ancestors
            (as_records,) = rig.outcomes([SCHEMA], mode, [invalid], ["--places=6", f"--records={record}"])
            assert as_records.all_errors.errors == bad.all_errors.errors


def test_long_values_have_their_escapes_at_any_place(rig: Rig, tmp_path: Path) -> None:
    """Text and comments are read in blocks, and a URI may outlast a window."""
    draw = random.Random(1)
    marks = ["&lt;", "&gt;", "&amp;", "&quot;", "&apos;", "&#233;", "\r\n", "\r", "]", "]x>", "é", "<![CDATA[<]]>"]

    def text() -> str:
        return "".join(draw.choice(marks) + "a" * draw.choice([0, 1, draw.randrange(150)]) for _ in range(30))

    def item(size: int) -> str:
        return f"<text>{text()}</text><!--{'-c' * size}--><uri>urn:{'u' * size}{draw.choice(['', '#f', '&amp;'])}</uri>"

    content = "".join(item(size) for size in range(1, 150))
    valid = write(tmp_path / "valid.xml", content)
    invalid = write(tmp_path / "invalid.xml", f"{content}<uri>urn:{'u' * 100}%4</uri>{content}")
    good, bad = rig.outcomes([SCHEMA], "objects", [valid, invalid], ["--places=3"])
    expected = [{child.tag.removeprefix("{urn:f}"): child.text} for child in ElementTree.parse(valid).getroot()]
    assert json.loads(good.first_error.json)["r"]["#items"] == expected
    assert len(bad.all_errors.errors) == 1


def test_json_of_structs_has_any_value_at_any_place(generator: Generator, builder: Builder, tmp_path: Path) -> None:
    """Plain fields are printed straight from their structs, and the rest by the walk, also where a buffer ends."""
    draw = random.Random(2)

    def line() -> str:
        return "".join(
            draw.choices(["a", "é", '"', "\\", "\t"], [60, 6, 1, 1, 1], k=draw.choice([0, 7, 15, 16, 33, 300]))
        )

    def row(depth: int) -> tuple[str, dict]:
        either, price = draw.choice([7, "red", "A.1"]), draw.choice(["10", "0.50", "-2.00", "9" * 120])
        lines = [line() for _ in range(draw.randrange(4))]
        numbers = draw.choices([1.5, -2, 1e300, "INF"], [20, 20, 20, 1], k=draw.randrange(40))
        rows = [row(depth - 1) for _ in range(draw.randrange(3) if depth else 0)]
        text = "".join(f"<line>{each}</line>" for each in lines) + f'<price net="0">{price}</price>'
        text += f"<numbers>{' '.join(map(str, numbers))}</numbers>" + "".join(each for each, _ in rows)
        declaration = draw.choice(["", "", ' xmlns:p="urn:p"'])
        members = {"@either": either, "@day": "0987-01-02", "price": {"@net": False, "#value": json.loads(price)}}
        arrays = {"line": lines, "row": [each for _, each in rows]}
        members |= {"numbers": numbers} | {name: array for name, array in arrays.items() if array}
        return f'<row either="{either}" day="0987-01-02"{declaration}>{text}</row>', members

    rows = [row(12) for _ in range(150)]
    document = write(tmp_path / "r.xml", "".join(text for text, _ in rows))
    checker = builder.checker(generator.parser(SCHEMA), SANITIZED)
    expected = [{"row": members} for _, members in rows]
    assert json.loads(run(checker, "--json", document).stdout)["r"]["#items"] == expected
    assert list(map(json.loads, run(checker, "--json", "--records", "row", document).stdout.splitlines())) == expected


def test_records_that_miss_leave_no_memory(generator: Generator, builder: Builder, tmp_path: Path) -> None:
    """Each start tag begins as a known one does, and goes on as none has."""
    checker = builder.checker(generator.parser(SCHEMA))
    usual = items(['<tag key="#"/>'], range(3000))

    def memory(count: int) -> float:
        odd = "".join(f'\n  <tag key="1"{" " * (1 + number % 90)}/>' for number in range(count))
        return statistics(checker, write(tmp_path / "r.xml", usual + odd), "--records", "tag")["memory"]

    assert memory(40_000) < memory(10_000) + 100_000


def test_the_memory_is_bounded(generator: Generator, builder: Builder, tmp_path: Path) -> None:
    """No two tags are alike, and each scope has more spots to fill."""
    checker = builder.checker(generator.parser(SCHEMA, mode="noapi"))

    def branches(depth: int, count: int) -> str:
        inner = branches(depth - 1, count) if depth else ""
        return "".join(f'<b xmlns:p="urn:{number}">{inner}</b>' * 2 for number in range(count))

    document = write(tmp_path / "r.xml", f"<prose>{branches(3, 10)}</prose>")
    assert 4 * MEBIBYTE < statistics(checker, document)["memory"] < 4.5 * MEBIBYTE
    assert run(checker, "--repeat", "2", document).stderr == ""
