"""Each operator and function gives what XPath 2.0 says, from generated C and from an image."""

from pathlib import Path

from support.builder import TCC, Builder
from support.generator import Generator
from support.places import TESTS
from support.processes import run

from .subjects import outcomes, write_document, write_schema

SUBJECT = (
    ' i="042" x="1.10" f="2.5" t=" a  b " b="0" day="2024-02-29" big="18446744073709551615" hex="0aff" name="q:k"'
    ' span="P1DT12H" any="12"> <n>1</n><n>2</n><n>3</n> <d>1.5</d><s> alpha </s><s>beta</s>'
    '<g i="1"><n>4</n><g i="2"><n>5</n></g></g><g><n>6</n></g><list> 7  8 9</list><union>1</union>'
    '<union>2020-01-01</union><nil xsi:nil="true"/><mixed>one <!-- -->two <q:b q:c="z">three</q:b> four</mixed>'
)

LINES = Path(__file__).with_name("expressions.txt").read_text(encoding="utf-8").splitlines()
ROWS = [line.split("\t") if "\t" in line else ["true", line] for line in LINES if line and line[0] != "#"]


def test_outcomes(generator: Generator, builder: Builder, checker_of, tmp_path: Path) -> None:
    schema = write_schema(tmp_path / "schema.xsd", [test for _, test in ROWS])
    document = write_document(tmp_path / "subjects.xml", [(number + 1, SUBJECT) for number in range(len(ROWS))])
    parser = generator.parser(schema, direct=False)
    for checker in (checker_of(schema), [builder.checker(parser)]):
        found = outcomes(checker, document, len(ROWS))
        assert [(got, test) for got, (wanted, test) in zip(found, ROWS, strict=True) if got != wanted] == []
    run(builder.with_subject(parser, TESTS / "images" / "tables", TCC), schema.with_suffix(".xsi"))
