"""Programs that check what the manual promises of extras, of detached documents and of a parser's memory."""

from pathlib import Path

import pytest

from support.builder import SANITIZED, STRICT, Builder
from support.generator import Generator
from support.processes import run

HERE = Path(__file__).parent


@pytest.mark.parametrize(("source", "direct"), [("extras.c", True), ("extras.c", False), ("lifetimes.c", True)])
def test_promises_hold(generator: Generator, builder: Builder, source: str, direct: bool) -> None:
    parser = generator.parser(HERE / "table.xsd", "--parallel", direct=direct)
    run(builder.program(SANITIZED, [parser], HERE / source, *STRICT))


def test_a_deep_element_that_has_closed_does_not_slow_the_records(
    generator: Generator, builder: Builder, tmp_path: Path
) -> None:
    """If each record walked the frames, this would take minutes."""
    deep = "<row><name/>" + '<p:deep xmlns:p="p">' * 9000 + "</p:deep>" * 9000 + "</row>"
    rows = "".join(f'<row id="r{number}" xmlns:p="p"><name/></row>' for number in range(200_000))
    (tmp_path / "in.xml").write_text(f"<table>{deep}{rows}</table>")
    checker = builder.checker(generator.parser(HERE / "table.xsd", "--parallel"))
    run("sh", "-c", 'ulimit -t 10; exec "$@"', "sh", checker, "--threads", "1", "--records", "row", tmp_path / "in.xml")


def test_a_schema_may_use_the_name_of_the_private_member(
    generator: Generator, builder: Builder, tmp_path: Path
) -> None:
    (tmp_path / "s.xsd").write_text(
        '<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema"><xs:element name="a"><xs:complexType>'
        '<xs:attribute name="privateExtras" type="xs:int" default="1"/></xs:complexType></xs:element></xs:schema>'
    )
    (tmp_path / "in.xml").write_text("<a/>")
    parser = generator.parser(tmp_path / "s.xsd")
    assert "int32_t private_extras;" in parser.header.read_text()
    assert run(builder.checker(parser), "--xml", tmp_path / "in.xml").stdout.endswith("<a/>\n")
