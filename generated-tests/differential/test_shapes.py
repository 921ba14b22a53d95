"""The comparison itself: it accepts the right JSON, and notices each kind of damage."""

from pathlib import Path

from .judge import Judge
from .shapes import difference

SCHEMA = """<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
  <xs:element name="r"><xs:complexType>
    <xs:sequence>
      <xs:element name="nil" type="xs:int" nillable="true"/>
      <xs:element name="number" type="xs:decimal" maxOccurs="2"/>
      <xs:element name="list"><xs:simpleType><xs:list itemType="xs:float"/></xs:simpleType></xs:element>
      <xs:element name="when" type="xs:dateTime"/>
      <xs:element name="span" type="xs:duration" default="PT36H"/>
      <xs:any processContents="lax"/>
    </xs:sequence>
    <xs:attribute name="flag" type="xs:boolean" default="1"/>
    <xs:attribute name="name" type="xs:QName"/>
    <xs:attribute name="octets" type="xs:hexBinary"/>
  </xs:complexType></xs:element>
</xs:schema>"""

DOCUMENT = """<r xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xmlns:p="urn:p" name="p:a" octets="ab" xsi:noNamespaceSchemaLocation="absent.xsd">
  <nil xsi:nil="true"/> <number>9.50</number> <number xsi:type="xs:int">+7</number> <list>0.1 -INF</list>
  <when>2023-12-31T24:00:00Z</when> <span/> <p:x k=" v">Hi <b/></p:x>
</r>"""

JSON = """{"r": {"@flag": true, "@name": "{urn:p}a", "@octets": "AB", "nil": null,
  "number": [9.5, {"#type": "int", "#value": 7}], "list": [0.1, "-INF"], "when": "2024-01-01T01:00:00+01:00",
  "span": "P1DT12H", "#items": [{"x": {"@k": " v", "#items": ["Hi ", {"b": {}}]}}]}}"""

DAMAGE = [
    ('"@flag": true, ', ""),
    ("true", "1"),
    ("{urn:p}a", "p:a"),
    ("AB", "ab"),
    ("null", "0"),
    ('"nil": null,', ""),
    ('"nil": null,', '"nil": null, "nil": null,'),
    ('"nil": null,', '"nil": null, "@more": 1,'),
    ("9.5", "9.500000000000000000000000000000000001"),
    ("9.5", '"9.5"'),
    ('"#type": "int", ', ""),
    ("0.1", "0.10000001"),
    (', "-INF"', ""),
    ("+01:00", ""),
    ("P1DT12H", "P1DT11H"),
    ('" v"', '"v"'),
    ('"Hi "', '"Hi"'),
    ('"Hi ", {"b": {}}', '{"b": {}}, "Hi "'),
    ('{"x"', '{"{urn:q}x"'),
]


def test_finds_every_difference(tmp_path: Path) -> None:
    (tmp_path / "a.xsd").write_text(SCHEMA)
    (tmp_path / "a.xml").write_text(DOCUMENT)
    with Judge() as judge:
        judge.load([tmp_path / "a.xsd"])
        root = judge.validate(tmp_path / "a.xml")["root"]
    assert root
    assert difference(root, JSON) is None
    assert [edit for edit in DAMAGE if difference(root, JSON.replace(*edit)) is None] == []
