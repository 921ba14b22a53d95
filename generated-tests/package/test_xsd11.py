"""XSD 1.1 in dicts and columns."""

from datetime import datetime

import pyarrow
import pytest

from package.test_tables import restriction, root, simple_elements, table_of
from support.places import CASES

FOLDER = CASES / "xsd11"


def test_the_version_can_be_chosen(xscream, tmp_path):
    file = tmp_path / "lamp.xsd"
    content = root('<xs:element name="a" type="xs:int" minOccurs="0"/><xs:any processContents="skip"/>')
    file.write_text(f'<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">{content}</xs:schema>')
    with pytest.raises(xscream.SchemaError, match=r"valid XSD 1\.1"):
        xscream.Schema(file)
    assert xscream.Schema(file, xsd="1.1").to_dict(b"<r><a>1</a><b/></r>") == {"r": {"a": 1, "#items": [{"b": {}}]}}
    with pytest.raises(ValueError, match="xsd must be"):
        xscream.Schema(file, xsd=1.1)


def test_records_among_other_children(xscream, load):
    schema = load(FOLDER / "schema.xsd")
    assert list(schema.records(FOLDER / "open-content.xml", "route/stop")) == [1, 2]
    assert table_of(schema, FOLDER / "all.xml", "crew/guest").column(0).to_pylist() == ["Ann", "Cy"]
    with pytest.raises(xscream.ColumnError, match="may come after the record"):
        table_of(schema, FOLDER / "all.xml", "crew/guest", columns=["../ship"])


def test_years_and_zones_in_columns(load):
    types = [restriction("dateTime", explicitTimezone="prohibited"), restriction("date"), restriction("gYear")]
    document = b"<r><e0>2024-01-02T03:04:05</e0><e1>0000-02-29</e1><e2>0000</e2></r>"
    table = table_of(load(root(simple_elements(types))), document, "r")
    assert table["e0"].to_pylist() == [datetime(2024, 1, 2, 3, 4, 5)]
    assert table["e1"].cast(pyarrow.string()).to_pylist() == ["0000-02-29"]
    assert table["e2"].to_pylist() == ["0000"]
