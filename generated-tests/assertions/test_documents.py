"""Assertions and alternatives with records, threads, the writers and real schemas."""

from pathlib import Path

import pytest

from support.builder import Builder
from support.cases import Group, read_groups
from support.checker import statistics
from support.generator import Generator
from support.places import CASES, SHARED
from support.processes import run

from .subjects import write_schema

FOLDER = CASES / "assertions"
REAL_GROUPS = [group for group in read_groups(SHARED / "real11") if "onvif" not in group.id]


@pytest.fixture(scope="module")
def checkers(generator: Generator, builder: Builder) -> dict[str, Path]:
    parsers = {mode: generator.parser(FOLDER / "schema.xsd", "--parallel", mode=mode) for mode in ("objects", "sax")}
    return {mode: builder.checker(parser) for mode, parser in parsers.items()}


@pytest.mark.parametrize("mode", ["objects", "sax"])
def test_alternatives_are_written_back_with_xsi_type_only_where_it_stood(checkers, mode: str, tmp_path: Path) -> None:
    original = FOLDER / "alternatives.xml"
    run(checkers[mode], "--binary", tmp_path / "binary", original)
    for source in (original, tmp_path / "binary"):
        (tmp_path / "copy.xml").write_text(run(checkers[mode], "--xml", source).stdout)
        assert (tmp_path / "copy.xml").read_text().count("xsi:type") == 2
        first, second = (run(checkers["objects"], "--json", file).stdout for file in (original, tmp_path / "copy.xml"))
        assert first == second


def test_a_default_that_an_alternative_would_see_is_not_written(checker_of, tmp_path: Path) -> None:
    (tmp_path / "schema.xsd").write_text("""
        <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
          <xs:element name="e">
            <xs:alternative test="@a" type="xs:error"/>
            <xs:alternative><xs:complexType><xs:attribute name="a" default="1"/></xs:complexType></xs:alternative>
          </xs:element>
        </xs:schema>""")
    (tmp_path / "e.xml").write_text("<e/>")
    for mode in ("objects", "sax"):
        assert "<e/>" in run(*checker_of(tmp_path / "schema.xsd", mode), "--xml", tmp_path / "e.xml").stdout


def test_binary_input_is_tested_too(generator: Generator, builder: Builder, checkers, tmp_path: Path) -> None:
    untested = builder.checker(generator.parser("--any", mode="sax"))
    for document in sorted(FOLDER.glob("*-bad.xml")):
        run(untested, "--binary", tmp_path / "binary", document)
        text, binary = (
            run(checkers["objects"], "--all-errors", source, status=1).stderr.count(": error: ")
            for source in (document, tmp_path / "binary")
        )
        assert text == binary, document


def test_elements_with_assertions_are_split_over_threads(checkers, tmp_path: Path) -> None:
    orders = (FOLDER / "children.xml").read_text().removeprefix("<shop>").removesuffix("</shop>\n")
    (tmp_path / "shop.xml").write_text(f"<shop>{orders * 400}</shop>")
    assert (
        statistics(checkers["objects"], tmp_path / "shop.xml", "--threads", "2", "--chunk-size", "60000")["adopted"]
        > 90
    )


@pytest.mark.parametrize(("test", "grows"), [("sum(g/g/n) gt 0", True), ("not(.//d) and s and @given", False)])
def test_an_ancestor_of_records_keeps_only_what_it_reads(
    generator: Generator, builder: Builder, tmp_path: Path, test: str, grows: bool
) -> None:
    count, text = 4000, "x" * 1000
    checker = builder.checker(generator.parser(write_schema(tmp_path / "schema.xsd", [test])))
    records = f"<g><g><n>1</n><s>{text}</s></g></g>" * count
    (tmp_path / "all.xml").write_text(f"<all><e1><s/>{records}</e1></all>")
    (tmp_path / "few.xml").write_text("<all><e1><s/><g><g><n>1</n></g></g></e1></all>")
    many, few = (statistics(checker, tmp_path / name, "--records", "g")["memory"] for name in ("all.xml", "few.xml"))
    assert many - few < count * (500 if grows else 50)


def test_a_sum_that_cannot_be_exact_is_refused(checker_of, tmp_path: Path) -> None:
    (tmp_path / "all.xml").write_text(f'<all><e1 x="{"9" * 28}"><d>0.1</d></e1></all>')
    message = run(*checker_of(write_schema(tmp_path / "schema.xsd", ["@x + d gt 0"])), tmp_path / "all.xml", status=1)
    assert 'more than 28 digits, or a time out of range, is needed for the test "@x + d gt 0"' in message.stderr


@pytest.mark.parametrize("group", REAL_GROUPS, ids=lambda group: group.id)
def test_real_schemas(generator: Generator, builder: Builder, group: Group) -> None:
    checker = builder.checker(generator.parser(*group.arguments, direct=False))
    for case in group.cases:
        run(checker, case.instance, status=0 if case.valid else 1)
