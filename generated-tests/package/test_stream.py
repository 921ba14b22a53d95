"""Arrow's C stream interface, under sanitizers."""

import re
from pathlib import Path

import pytest

from package.feeds import FEED_SCHEMA, SCHEMA_GROUPS, feed, line, many_orders, order
from support.builder import SANITIZED
from support.processes import run


@pytest.fixture
def stream(builder, generator, tmp_path):
    program = builder.program(SANITIZED, [], Path(__file__).with_name("stream.c"))

    def for_schema(*arguments):
        assert generator.compile(*arguments, "--image", tmp_path / "image")[0] == 0

        def read(document, *words):
            (tmp_path / "document").write_bytes(document)
            return run(program, tmp_path / "image", tmp_path / "document", *words).stdout.splitlines()

        return read

    return for_schema


def test_rows_come_in_batches_and_before_the_error(stream):
    read = stream(FEED_SCHEMA)
    assert read(many_orders(250), "order", "fail") == ["100 rows", "100 rows", "50 rows"]
    assert read(many_orders(150), "order/line", "fail", "../note", "price") == ["100 rows", "50 rows"]
    assert read(feed(), "order", "fail") == []
    spoiled = many_orders(250).replace(b'"120"', b'"x"')
    *rows, error = read(spoiled, "order", "fail")
    assert rows == ["100 rows", "20 rows"]
    assert error.startswith("type: 122:12: ")
    assert read(spoiled, "order", "drop") == ["100 rows", "100 rows", "49 rows", "1 errors"]
    assert read(spoiled, "order", "keep") == ["100 rows", "100 rows", "50 rows"]
    assert read(spoiled[:-3], "order", "keep")[-1].startswith("truncated: ")
    assert read(feed(), "nope", "fail") == ['record: the schema has no element "nope"; did you mean note?']
    assert read(feed(), "order", "fail", "@id", "../total")[0].startswith("column: ")
    assert read(feed(order(1, line(".00000000001"))), "order", "fail")[0].startswith("column-type: record 1 has")


@pytest.mark.one_in(4)
@pytest.mark.parametrize("group", SCHEMA_GROUPS, ids=lambda g: g.id)
def test_any_case_is_kept_as_a_row_or_refused(stream, group):
    read = stream(*group.arguments)
    for case in group.cases:
        document = case.instance.read_bytes()
        if root := re.search(rb"<(?:[\w.-]+:)?([\w.-]+)[\s/>]", document):
            printed = read(document, root[1].decode(), "keep")
            assert not case.valid or case.flags or re.match(r"\d+ rows|record: |column-type: ", printed[0]), case.id
