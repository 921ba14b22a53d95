"""A document that is read and written has the elements and attributes that it had, no more and no fewer."""

import io
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from support.builder import Builder
from support.cases import REAL_GROUPS
from support.generator import Generator
from support.places import GENERATE_WORKLOAD, SHARED, WORKLOADS, needs_shared
from support.processes import run

HERE = Path(__file__).parent
FEEDS = SHARED / "feeds"
FEED_SCHEMAS = {"mediawiki": "*.xsd", "netex": "**/NeTEx_publication.xsd", "saft": "*.xsd", "uniprot": "*.xsd"}
INVALID_FEEDS = {"P62330.xml"}
XSI = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"'


def names(source: Path | io.StringIO) -> list[tuple[str, list[str], int]]:
    return [(element.tag, sorted(element.attrib), len(element)) for element in ElementTree.parse(source).iter()]


def check_write_back(checker: Path, document: Path, folder: Path, *options: str) -> None:
    run(checker, *options, "--binary", folder / "out.xsb", document)
    for source in (document, folder / "out.xsb"):
        assert names(io.StringIO(run(checker, *options, "--xml", source).stdout)) == names(document), document


@needs_shared
@pytest.mark.one_in(5)
@pytest.mark.parametrize("mode", ["objects", "sax"])
@pytest.mark.parametrize("group", REAL_GROUPS, ids=lambda group: group.id)
def test_real_documents(generator: Generator, builder: Builder, tmp_path: Path, group, mode: str) -> None:
    checker = builder.checker(generator.parser(*group.arguments, mode=mode))
    for case in group.cases:
        if case.valid:
            check_write_back(checker, case.instance, tmp_path)


@needs_shared
@pytest.mark.one_in(8)
@pytest.mark.parametrize("mode", ["objects", "sax"])
@pytest.mark.parametrize("family", FEED_SCHEMAS)
def test_feeds(generator: Generator, builder: Builder, tmp_path: Path, family: str, mode: str) -> None:
    (schema,) = (FEEDS / family / "schema").glob(FEED_SCHEMAS[family])
    checker = builder.checker(generator.parser(schema, mode=mode))
    documents = [file for file in (FEEDS / family / "instances").iterdir() if file.name not in INVALID_FEEDS]
    assert documents
    for document in documents:
        check_write_back(checker, document, tmp_path)


@pytest.mark.parametrize("mode", ["objects", "sax"])
@pytest.mark.parametrize("options", [[], ["--threads", "3", "--chunk-size", "2000"]], ids=["serial", "split"])
def test_defaults_stay_out(
    generator: Generator, builder: Builder, tmp_path: Path, mode: str, options: list[str]
) -> None:
    rows = '<row hidden="false"><name/><price xsi:type="Money">1</price><box/></row><row width="20"><name/></row>'
    (tmp_path / "in.xml").write_text(f'<table {XSI} xsi:noNamespaceSchemaLocation="t.xsd">{rows * 200}</table>')
    checker = builder.checker(generator.parser(HERE / "table.xsd", "--parallel", mode=mode))
    check_write_back(checker, tmp_path / "in.xml", tmp_path, *options)


@pytest.mark.parametrize("count", [33, 70])
def test_defaults_stay_out_of_a_tag_with_many_attributes(
    generator: Generator, builder: Builder, tmp_path: Path, count: int
) -> None:
    attributes = "".join(f'<xs:attribute name="a{number}" type="xs:int" default="1"/>' for number in range(count))
    (tmp_path / "s.xsd").write_text(
        '<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema"><xs:element name="r"><xs:complexType><xs:sequence>'
        f'<xs:element name="e" maxOccurs="unbounded"><xs:complexType>{attributes}</xs:complexType></xs:element>'
        "</xs:sequence></xs:complexType></xs:element></xs:schema>"
    )
    (tmp_path / "in.xml").write_text("<r>" + "".join(f'<e a{number}="1"/>' for number in range(count)) + "<e/></r>")
    check_write_back(builder.checker(generator.parser(tmp_path / "s.xsd")), tmp_path / "in.xml", tmp_path)


def plain_share(checker: Path, folder: Path, text: str) -> float:
    (folder / "in.xml").write_text(text, encoding="utf-8")
    result = run(checker, "--xml", "--stats", folder / "in.xml")
    return int(re.findall(r"^written plainly: (\d+)", result.stderr, re.MULTILINE)[0]) / len(result.stdout.encode())


def test_one_unusual_element_leaves_the_others_to_the_plain_writer(
    generator: Generator, builder: Builder, tmp_path: Path
) -> None:
    checker = builder.checker(generator.parser(WORKLOADS / "orders.xsd"))
    text = run(GENERATE_WORKLOAD, "orders", "--size", "100K").stdout
    assert plain_share(checker, tmp_path, text) > 0.98
    assert plain_share(checker, tmp_path, text.replace("<order ", '<order xmlns:unused="urn:unused" ', 1)) > 0.98

    checker = builder.checker(generator.parser(HERE / "table.xsd", "--parallel"))
    costs = "<cost>1</cost>" * 5000
    unusual = f'<row><name>a</name>{costs}<cost xsi:type="Money">2</cost>{costs}</row>'
    assert plain_share(checker, tmp_path, f"<table {XSI}>{unusual}{'<row><name>b</name></row>' * 5000}</table>") > 0.98
