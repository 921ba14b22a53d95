"""Columns: their types, their values, and how they are chosen."""

import io
import json
import random
from datetime import UTC, date, datetime, time
from decimal import Decimal

import pyarrow
import pyarrow.parquet
import pytest

from package.feeds import SCHEMA_GROUPS, feed, line, many_orders, order
from support.cases import REAL_GROUPS

XSI = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"'


def table_of(schema, *arguments, **options):
    table = schema.read_arrow(*arguments, **options).read_all()
    table.validate(full=True)
    return table


def root(content, attributes="", compositor="sequence"):
    group = f"<xs:{compositor}>{content}</xs:{compositor}>"
    return f'<xs:element name="r"><xs:complexType>{group}{attributes}</xs:complexType></xs:element>'


def restriction(base, **facets):
    listed = "".join(f'<xs:{name} value="{value}"/>' for name, value in facets.items())
    return f'<xs:restriction base="xs:{base}">{listed}</xs:restriction>'


def simple_elements(types):
    return "".join(
        f'<xs:element name="e{i}"><xs:simpleType>{each}</xs:simpleType></xs:element>' for i, each in enumerate(types)
    )


def test_whole_records(schema):
    full = '<order id="2" state="paid"><note>a</note><rush/><line><price unit="EUR">-9.5</price></line></order>'
    table = table_of(schema, feed(order(1, '<note xsi:nil="true"/>'), full), "order")
    assert table.schema.field("@state").type == pyarrow.dictionary(pyarrow.int32(), pyarrow.string())
    price = {"price": {"@unit": "EUR", "#value": Decimal("-9.5")}, "count": None}
    assert table.to_pylist() == [
        {"@id": 1, "@state": None, "note": None, "placed": None, "rush": False, "line": [], "returned": None},
        {"@id": 2, "@state": "paid", "note": "a", "placed": None, "rush": True, "line": [price], "returned": None},
    ]
    assert table_of(schema, feed(), "order").schema == table.schema


TYPES = [
    (
        restriction("decimal"),
        "decimal128(38, 10)",
        "-" + "9" * 28 + ".0000000001000",
        Decimal("-" + "9" * 28 + ".0000000001"),
    ),
    (restriction("decimal", totalDigits=18, fractionDigits=2), "decimal128(20, 2)", "9" * 18, Decimal("9" * 18)),
    (restriction("decimal", totalDigits=4), "decimal128(8, 4)", ".1234", Decimal(".1234")),
    (restriction("integer"), "int64", str(-(2**63)), -(2**63)),
    (restriction("positiveInteger", maxInclusive=99), "int64", "99", 99),
    (restriction("short"), "int16", "-32768", -32768),
    (restriction("unsignedLong"), "uint64", str(2**64 - 1), 2**64 - 1),
    (restriction("float"), "float", "0.5", 0.5),
    (restriction("boolean"), "bool", "0", False),
    (restriction("date"), "date32[day]", "1969-12-31-05:00", date(1969, 12, 31)),
    (
        restriction("dateTime"),
        "timestamp[us, tz=UTC]",
        "1969-12-31T23:00:00.25-00:30",
        datetime(1969, 12, 31, 23, 30, 0, 250000, UTC),
    ),
    (restriction("dateTime"), "timestamp[us, tz=UTC]", "2024-01-02T03:04:05", datetime(2024, 1, 2, 3, 4, 5, 0, UTC)),
    (restriction("time"), "time64[us]", "00:30:00+01:00", time(23, 30)),
    (restriction("duration"), "string", "-P1DT2S", "-P1DT2S"),
    (restriction("gYearMonth"), "string", "2024-02", "2024-02"),
    (restriction("base64Binary"), "binary", "AP8=", b"\0\xff"),
    (restriction("QName"), "string", "xml:id", "{http://www.w3.org/XML/1998/namespace}id"),
    ('<xs:list itemType="xs:int"/>', "list<item: int32>", "1 2", [1, 2]),
    ('<xs:union memberTypes="xs:int xs:date"/>', "string", "2024-02-29", "2024-02-29"),
    ('<xs:union memberTypes="xs:byte xs:int"/>', "int64", "300", 300),
]


def test_types_come_from_the_schema(load):
    schema = load(root(simple_elements(each[0] for each in TYPES)))
    table = table_of(
        schema, f"<r>{''.join(f'<e{i}>{each[2]}</e{i}>' for i, each in enumerate(TYPES))}</r>".encode(), "r"
    )
    assert [(str(column.type), column[0].as_py()) for column in table.columns] == [each[1::2] for each in TYPES]


@pytest.mark.parametrize(
    ("base", "text", "wider"),
    [
        ("decimal", "0.00000000001", pyarrow.decimal128(38, 11)),
        ("decimal", "1" + "0" * 28, "decimal(38,0)"),
        ("integer", str(2**63), "uint64"),
        ("dateTime", "2024-01-01T00:00:00.0000001Z", pyarrow.timestamp("ns", "UTC")),
        ("dateTime", "2024-01-01T00:00:00.0000000001Z", "string"),
        ("dateTime", "300000-01-01T00:00:00Z", "string"),
        ("time", "00:00:00.0000001", "time64[ns]"),
        ("date", "6000000-01-01", "string"),
    ],
)
def test_a_value_that_does_not_fit_names_the_override(xscream, load, base, text, wider):
    schema, document = load(root(f'<xs:element name="v" type="xs:{base}"/>')), f"<r><v>{text}</v></r>".encode()
    with pytest.raises(xscream.ColumnError, match=f'record 1 has {text} in "v".*override'):
        table_of(schema, document, "r")
    assert table_of(schema, document, "r", types={"v": wider})["v"].null_count == 0
    assert table_of(schema, document, "r", types={"v": "string"})["v"].to_pylist() == [text]


def test_decimals_are_exact_or_refused(xscream, load):
    schema, dice = load('<xs:element name="v" type="xs:decimal"/>'), random.Random(16)
    held = 0
    for _ in range(1500):
        precision = dice.randint(1, 38)
        scale = dice.randint(0, precision)
        whole, fraction = (
            "".join(dice.choices("0099123", k=dice.randint(0, most + 1))) for most in (precision - scale, scale)
        )
        text = f"{dice.choice(['', '-'])}0{whole}.{fraction}"
        rows = schema.read_arrow(
            f"<v>{text}</v>".encode(), "v", types={"v": f"decimal({precision},{scale})"}, threads=1
        )
        if len(whole.lstrip("0")) <= precision - scale and len(fraction.rstrip("0")) <= scale:
            assert rows.read_all()["v"].to_pylist() == [Decimal(text)]
            held += 1
        else:
            with pytest.raises(xscream.ColumnError):
                rows.read_all()
    assert 500 < held < 1400


def test_overrides(xscream, schema):
    document = feed(order(1, "<note>12</note>" + line("0.5")))
    types = {"@id": "string", "note": pyarrow.int8(), "line/price/#value": "double", "returned": "json"}
    (row,) = table_of(schema, document, "order", types=types).to_pylist()
    assert (row["@id"], row["note"], row["line"][0]["price"]["#value"]) == ("1", 12, 0.5)
    chosen = table_of(schema, document, "order", {"lines": "line"}, types={"lines": "json"})
    assert chosen.to_pylist() == [{"lines": ['{"price": {"#value": 0.5}, "count": 1}']}]
    for types, message in [
        ({"nope": "string"}, "no column"),
        ({"note": "text"}, "no type"),
        ({"line": "int8"}, "parts"),
    ]:
        with pytest.raises(xscream.ColumnError, match=message):
            schema.read_arrow(document, "order", types=types)


def test_chosen_columns_and_ancestors(schema):
    tags = '<title>T</title><tag name="a"/><tag name="b"/>'
    document = feed(order(1, "<note>n</note>" + line("1") + line("2")), order(2), order(3, line("3")), title=tags)
    columns = ["../@id", "../note", "../../title", "../../@source", "../../tag/@name", "price/#value"]
    assert table_of(schema, document, "order/line", columns).to_pydict() == {
        "@id": [1, 1, 3],
        "note": ["n", "n", None],
        "title": ["T"] * 3,
        "@source": ["shop"] * 3,
        "@name": [["a", "b"]] * 3,
        "#value": [1, 2, 3],
    }
    assert table_of(schema, document, "order", ["line/count", "returned/line/count"]).to_pydict() == {
        "line/count": [[1, 1], [], [1]],
        "returned/line/count": [None] * 3,
    }


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        (["../total"], "may come after the record"),
        (["../order/note"], "may come after the record"),
        ([".."], "is an ancestor"),
        (["../../x"], "goes up past"),
        (["nite"], "did you mean note"),
        (["id"], "@id"),
        (["@id/x"], "no element"),
        (["note", "note"], "two columns are named"),
        ([], "no column is chosen"),
    ],
)
def test_bad_columns_fail_before_any_reading(xscream, schema, columns, message):
    with pytest.raises(xscream.ColumnError, match=message):
        schema.read_arrow(b"", "order", columns)


def test_a_member_of_an_ancestors_all_must_have_come(xscream, load):
    members = '<xs:element name="n" type="xs:int"/><xs:element name="o" type="xs:int" minOccurs="0"/>'
    schema = load(root(members + '<xs:element name="v" type="xs:int"/>', compositor="all"))
    assert table_of(schema, b"<r><n>1</n><v>2</v></r>", "v", ["../n", "."]).to_pylist() == [{"n": 1, "v": 2}]
    assert table_of(schema, b"<r><v>2</v><n>1</n></r>", "r").to_pylist() == [{"n": 1, "o": None, "v": 2}]
    with pytest.raises(xscream.ColumnError, match="has not come before record 1"):
        table_of(schema, b"<r><v>2</v><n>1</n></r>", "v", ["../n"])
    with pytest.raises(xscream.ColumnError, match="may come after"):
        schema.read_arrow(b"", "v", ["../o"])


def test_what_has_no_columnar_form_is_json(load):
    mixed = (
        '<xs:complexType mixed="true"><xs:sequence><xs:element name="b" type="xs:int"/></xs:sequence></xs:complexType>'
    )
    content = f'<xs:element name="p">{mixed}</xs:element><xs:element ref="r" minOccurs="0"/>'
    wild = '<xs:any namespace="##other" processContents="skip" minOccurs="0" maxOccurs="2"/>'
    schema = load(root(content + wild, '<xs:anyAttribute processContents="skip"/>'))
    document = b'<r a="1"><p>x<b>1</b></p><r><p><b>2</b></p></r><o xmlns="u">t</o></r>'
    (row,) = table_of(schema, document, "r").to_pylist()
    assert [json.loads(row[name]) for name in ("#attributes", "p", "r")] == [
        {"@a": "1"},
        {"#items": ["x", {"b": 1}]},
        {"p": {"#items": [{"b": 2}]}},
    ]
    assert [json.loads(item) for item in row["#any"]] == [{"o": {"#items": ["t"]}}]
    assert table_of(schema, document, "r", ["p/#text", "r/p/b"]).to_pylist() == [{"#text": ["x"], "b": [2]}]


def test_derived_types_substitutions_and_repeated_choices(xscream, load):
    schema = load(
        '<xs:complexType name="A"><xs:attribute name="a" type="xs:int"/></xs:complexType>'
        '<xs:complexType name="B"><xs:complexContent><xs:extension base="A"><xs:attribute name="b" type="xs:int"/>'
        "</xs:extension></xs:complexContent></xs:complexType>"
        '<xs:complexType name="N"><xs:simpleContent><xs:extension base="xs:int"><xs:attribute name="u" type="xs:int"/>'
        "</xs:extension></xs:simpleContent></xs:complexType>"
        '<xs:element name="head" type="xs:int"/><xs:element name="member" type="xs:byte" substitutionGroup="head"/>'
        + root('<xs:choice maxOccurs="9"><xs:element name="t" type="A"/><xs:element ref="head"/></xs:choice>')
    )
    document = f'<r {XSI}><t a="1"/><member>5</member><t xsi:type="B" b="2"/><head>6</head></r>'.encode()
    assert table_of(schema, document, "r").to_pylist() == [
        {
            "t": [{"@a": 1, "@b": None, "#type": None}, {"@a": None, "@b": 2, "#type": "B"}],
            "head": [6],
            "member": [5],
        }
    ]
    document = f'<r {XSI}><head xsi:type="N" u="1">6</head></r>'.encode()
    with pytest.raises(xscream.ColumnError, match=r"adds attributes.*json"):
        table_of(schema, document, "r")
    assert table_of(schema, document, "r", ["head"], types={"head": "json"}).to_pylist() == [
        {"head": ['{"#type": "N", "@u": 1, "#value": 6}']}
    ]


def test_a_schema_that_unfolds_without_end_stays_within_bounds(load):
    def level(i):
        children = "".join(f'<xs:element name="{name}" type="T{i + 1}" minOccurs="0"/>' for name in "abcd")
        return f'<xs:complexType name="T{i}"><xs:sequence>{children}</xs:sequence></xs:complexType>'

    last = f'<xs:simpleType name="T40">{restriction("int")}</xs:simpleType>'
    schema = load('<xs:element name="r" type="T0"/>' + "".join(map(level, range(40))) + last)
    table = table_of(schema, b"<r>" + b"<a>" * 40 + b"7" + b"</a>" * 40 + b"</r>", "r")
    while any(map(pyarrow.types.is_struct, table.schema.types)):
        table = table.flatten()
    assert 256 <= table.num_columns <= 2048
    assert table[0][0].as_py().endswith('"a": 7' + "}" * (40 - len(table.column_names[0].split("."))))


def test_batches_and_threads_change_no_row(schema):
    document, columns = many_orders(30000), ["../@id", "../note", "price/#value"]
    expected = [(i, f"n{i}", i + Decimal("0.25")) for i in range(30000) for _ in range(i % 3)]
    for threads in (1, 3):
        batches = list(schema.read_arrow(document, "order/line", columns, batch_rows=7000, threads=threads))
        assert [batch.num_rows for batch in batches] == [7000] * 4 + [2000]
        assert [tuple(row.values()) for batch in batches for row in batch.to_pylist()] == expected


def test_invalid_records(xscream, schema):
    document = feed(order(1), order("x", "<placed>then</placed>"), order(3, line("1", 0) + "<line/>"), order(4))
    rows = schema.read_arrow(document, "order", ["@id"])
    assert rows.read_next_batch().to_pylist() == [{"@id": 1}]
    with pytest.raises(xscream.ValidationError):
        rows.read_next_batch()
    errors = []
    assert table_of(schema, document, "order", on_invalid="drop", on_error=errors.append)["@id"].to_pylist() == [1, 4]
    kept = table_of(schema, document, "order", on_invalid="keep", on_error=repr).to_pydict()
    assert (kept["@id"], kept["placed"]) == ([1, None, 3, 4], [None] * 4)
    assert kept["line"][2] == [{"price": {"@unit": None, "#value": 1}, "count": 0}, {"price": None, "count": None}]
    texts = [f"{error.line}:{error.column}: {error.message} (at {error.path})" for error in errors]
    assert kept["#errors"] == [None, "\n".join(texts[:2]), "\n".join(texts[2:]), None]


@pytest.mark.parametrize("columns", [["count"], ["../@id"]])
def test_what_stands_around_the_records_does_not_pile_up(schema, columns):
    tags = "<title/>" + '<tag name="some name"/>' * 40000
    document = feed(*[order(1, "<note>no line</note>")] * 20000, order(2, line("1")), title=tags)
    assert table_of(schema, document, "order/line", columns, max_memory=400_000).num_rows == 1


def leaves(value):
    """The simple values in a row or a record, with JSON opened."""
    if isinstance(value, dict):
        return sum(leaves(member) for key, member in value.items() if key != "#type")
    return sum(map(leaves, value)) if isinstance(value, list) else value is not None


def cells(value, field):
    if value is None:
        return 0
    if pyarrow.types.is_struct(field.type):
        return sum(cells(value[member.name], member) for member in field.type if member.name != "#type")
    if pyarrow.types.is_list(field.type):
        return sum(cells(item, field.type.value_field) for item in value)
    return leaves(json.loads(value, parse_int=Decimal)) if field.metadata else 1


@pytest.mark.one_in(4)
@pytest.mark.parametrize("group", SCHEMA_GROUPS + REAL_GROUPS, ids=lambda group: group.id)
def test_any_root_is_a_row_that_parquet_stores(xscream, load, group):
    schema = load(*group.arguments)
    for case in (case for case in group.cases if case.valid and not case.flags):
        ((name, record),) = schema.to_dict(case.instance).items()
        try:
            table = table_of(schema, case.instance, f"/{name}")
        except xscream.ColumnError as error:
            assert "cannot hold" in str(error) or "has no element" in str(error), case.id
            continue
        assert table.num_rows == 1
        stored = io.BytesIO()
        pyarrow.parquet.write_table(table, stored)
        assert pyarrow.parquet.read_table(stored).num_rows == 1
        try:
            (row,) = table.to_pylist()
        except OverflowError:  # Python's dates end before Arrow's.
            continue
        if case.id != "lists-and-unions/unions":  # A list in a union becomes one string.
            assert cells(row, pyarrow.field("", pyarrow.struct(table.schema))) >= leaves(record), case.id
