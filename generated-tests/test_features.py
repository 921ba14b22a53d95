"""A build that leaves parts out gives the same verdicts, or names the part that it lacks."""

from pathlib import Path

import pytest

from support.checker import statistics
from support.generator import Generator
from support.places import GENERATE_WORKLOAD, WORKLOADS
from support.processes import Word, run


def build(generator: Generator, folder: Path, features: str, *arguments: Word) -> Path:
    generator.write(folder, *arguments, "--main", "--no-direct")
    run("tcc", f"-DXS_FEATURES={features}", *sorted(folder.glob("*.c")), "-o", folder / "check", "-lm")
    return folder / "check"


def test_documents(generator: Generator, tmp_path: Path) -> None:
    small, whole = (
        build(generator, tmp_path / features, features, WORKLOADS / "orders.xsd", "--root", "orders")
        for features in ("0", "XS_WITH_ALL")
    )
    document = tmp_path / "orders.xml"
    run(GENERATE_WORKLOAD, "orders", "--size", "5K", "--style", "awkward", "--spoil", "-o", document)
    places = [run(checker, document, status=1).stderr.partition(" error: ")[0] for checker in (small, whole)]
    assert places[0] == places[1]
    run(GENERATE_WORKLOAD, "orders", "--size", "5K", "-o", document)
    assert statistics(small, document)["engine"] > 99
    assert statistics(whole, document)["engine"] < 10
    assert run(small, "--json", document).stdout == run(whole, "--json", document).stdout
    for feature, start in [
        ("DTD", b"<!DOCTYPE orders>"),
        ("ENCODINGS", b"\xff\xfe<\0"),
        ("ENCODINGS", b'<?xml version="1.0" encoding="latin1"?>'),
        ("BINARY_XML", b"\x89XSB"),
    ]:
        document.write_bytes(start)
        assert f"needs XS_WITH_{feature}," in run(small, document, status=1).stderr


def of_type(derivation: str) -> str:
    return f"<simpleType>{derivation}</simpleType>"


@pytest.mark.parametrize(
    ("feature", "content", "text"),
    [
        ("KEYS", '<complexType/><unique name="u"><selector xpath="."/><field xpath="@a"/></unique>', ""),
        (
            "COUNTED_GROUPS",
            '<complexType><sequence maxOccurs="3"><element name="a" type="int" minOccurs="0"/>'
            '<element name="b" type="int"/></sequence></complexType>',
            "<b>1</b>",
        ),
        ("FLOATS", of_type('<list itemType="float"/>'), "1 2"),
        ("DURATIONS", of_type('<restriction base="duration"/>'), "P1D"),
        ("OCTETS", of_type('<restriction base="hexBinary"/>'), "AB"),
        ("URIS", of_type('<restriction base="anyURI"/>'), "a"),
        (
            "XSD11",
            of_type('<restriction base="date"><explicitTimezone value="required"/></restriction>'),
            "0000-01-01Z",
        ),
        ("SPELLINGS", of_type('<union memberTypes="int date"/>'), "1"),
    ],
    ids=lambda word: word if word.isupper() else "",
)
def test_schemas(generator: Generator, tmp_path: Path, feature: str, content: str, text: str) -> None:
    schema, document = tmp_path / "s.xsd", tmp_path / "r.xml"
    schema.write_text(
        f'<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="r">{content}</element></schema>'
    )
    document.write_text(f"<r>{text}</r>")
    without = build(generator, tmp_path, f"XS_WITH_ALL-XS_WITH_{feature}", schema, "--root", "r")
    assert f"needs XS_WITH_{feature}," in run(without, document, status=1).stderr
    run(build(generator, tmp_path, f"XS_WITH_{feature}", schema, "--root", "r"), document)
