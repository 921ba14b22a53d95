"""Assertions and type alternatives from Python."""

import json

import pytest

from support.places import CASES

SHAPES = """\
<xs:element name="shapes"><xs:complexType><xs:sequence>
  <xs:element name="row" maxOccurs="unbounded"><xs:complexType><xs:sequence>
    <xs:element name="shape" type="Shape">
      <xs:alternative test="@kind = 'circle'" type="Circle"/>
      <xs:alternative test="@kind = 'line'"><xs:complexType><xs:complexContent><xs:extension base="Shape">
        <xs:sequence><xs:element name="end" type="xs:int" maxOccurs="2"/></xs:sequence>
      </xs:extension></xs:complexContent></xs:complexType></xs:alternative>
    </xs:element>
    <xs:element name="size" type="xs:anySimpleType">
      <xs:alternative test="@unit = 'none'" type="xs:int"/>
    </xs:element>
  </xs:sequence><xs:attribute name="unit" inheritable="true"/></xs:complexType></xs:element>
</xs:sequence></xs:complexType></xs:element>
<xs:complexType name="Shape"><xs:attribute name="kind" type="xs:string"/></xs:complexType>
<xs:complexType name="Circle"><xs:complexContent><xs:extension base="Shape">
  <xs:attribute name="radius" type="xs:int"/>
</xs:extension></xs:complexContent></xs:complexType>"""

DOCUMENT = b"""<shapes>
  <row unit="none"><shape kind="circle" radius="2"/><size>3</size></row>
  <row><shape kind="line"><end>4</end><end>5</end></shape><size>big</size></row>
</shapes>"""


def test_errors_and_limits(xscream, load):
    schema = load(CASES / "assertions" / "schema.xsd")
    first = schema.errors(CASES / "assertions" / "children-bad.xml")[0]
    assert (first.rule, first.path, first.line) == ("assertion", "/shop/order[2]", 12)
    for limit in ("steps", "memory"):
        with pytest.raises(xscream.ValidationError) as caught:
            schema.validate(CASES / "assertions" / "children.xml", **{f"max_assertion_{limit}": 20})
        assert caught.value.rule == f"assertion-{limit}"


def test_dicts_and_tables_have_the_parts_of_all_alternatives(load):
    schema = load(SHAPES)
    assert list(schema.records(DOCUMENT, "row")) == [
        {"@unit": "none", "shape": {"@kind": "circle", "@radius": 2}, "size": 3},
        {"shape": {"@kind": "line", "end": [4, 5]}, "size": "big"},
    ]
    nested = schema.read_arrow(DOCUMENT, "row", ["shape/@radius", "shape/end", "size"]).read_all()
    assert [column.to_pylist() for column in nested.columns] == [[2, None], [[], [4, 5]], ["3", "big"]]
    assert schema.read_arrow(DOCUMENT, "shape", ["@radius"]).read_all()[0].to_pylist() == [2, None]
    assert schema.read_arrow(DOCUMENT, "shape/end").read_all()[0].to_pylist() == [4, 5]


def test_a_table_names_only_the_types_that_xsi_type_names(load):
    schema, document = load(CASES / "assertions" / "schema.xsd"), CASES / "assertions" / "alternatives.xml"
    named = [None, None, None, "Number", "Number"]
    (row,) = schema.read_arrow(document, "shop", ["field"]).read_all().to_pylist()
    assert [field["#type"] for field in row["field"]] == named
    (row,) = schema.read_arrow(document, "shop", ["field"], types={"field": "json"}).read_all().to_pylist()
    assert [json.loads(field).get("#type") for field in row["field"]] == named
