"""Compiling and keeping schemas, validating, and dicts."""

import bz2
import gzip
import io
import json
import lzma
import os
import pickle
import re
import shutil
import signal
import subprocess
import sys
import threading
import zipfile
from base64 import b64encode
from datetime import UTC, date, datetime, time, timedelta, timezone
from decimal import Decimal
from struct import pack

import pyarrow
import pytest

from package.feeds import FEED_SCHEMA, IMAGE_GROUPS, feed, line, many_orders, order
from support.places import COMPILER, ROOT
from support.processes import run

SPOILED = feed(order(1), order("x"), order(3, line("1", 0)))


def test_version_is_the_compilers_and_the_wheels(xscream, wheel):
    assert run(COMPILER, "--version").stdout.split()[-1] == xscream.__version__
    assert wheel.name.startswith(f"xscream-{xscream.__version__}-cp311-abi3-")


def test_image_is_cached_by_the_content_of_every_file(xscream, tmp_path, monkeypatch):
    folder = shutil.copytree(ROOT / "schemas" / "examples", tmp_path / "-é $x #1: a")
    document, included = folder / "invoice.xml", folder / "money.xsd"
    xscream.Schema(folder / "invoice.xsd").validate(document)
    with monkeypatch.context() as without_java:
        without_java.setenv("JAVA_HOME", str(tmp_path))
        xscream.Schema(folder / "invoice.xsd").validate(document)
        before = included.stat()
        included.write_text(included.read_text().replace('"EUR"', '"SEK"'))
        os.utime(included, ns=(before.st_atime_ns, before.st_mtime_ns))
        with pytest.raises(OSError, match="needs Java 17"):
            xscream.Schema(folder / "invoice.xsd")
    assert [error.rule for error in xscream.Schema(folder / "invoice.xsd").errors(document)] == ["enumeration"]


def test_bad_schemas_and_images(xscream, schema, tmp_path):
    (tmp_path / "bad.xsd").write_text(FEED_SCHEMA.read_text().replace("xs:int", "xs:itn"))
    with pytest.raises(xscream.SchemaError, match=r"bad\.xsd:\d+:\d+: error: .*itn"):
        xscream.Schema(tmp_path / "bad.xsd")
    with pytest.raises(FileNotFoundError):
        xscream.Schema(tmp_path / "none.xsd")
    schema.save(tmp_path / "image")
    (tmp_path / "image").write_bytes((tmp_path / "image").read_bytes()[:-1])
    with pytest.raises(xscream.SchemaError, match="image: the image is cut short"):
        xscream.Schema.load(tmp_path / "image")


def test_errors_and_schemas_pickle(xscream, schema):
    copy = pickle.loads(pickle.dumps(schema))
    assert copy.validate(feed(order(1))) is None
    with pytest.raises(xscream.ValidationError) as raised:
        copy.validate(SPOILED)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.line, error.column, error.path, error.rule) == (3, 12, "/feed/order[2]/@id", "type")
    assert str(error).startswith("<bytes>:3:12: error: ")


def test_every_error(schema):
    assert [(error.line, error.kind) for error in schema.errors(SPOILED[:-3])] == [
        (3, "invalid"),
        (4, "invalid"),
        (5, "malformed"),
    ]
    assert len(schema.errors(feed(*[order("x")] * 3000))) == 3000
    assert [error.rule for error in schema.errors(SPOILED, max_errors=1)] == ["type", "errors"]
    assert [error.rule for error in schema.errors(b"")] == ["empty"]


def test_options(schema):
    assert [error.rule for error in schema.errors(many_orders(3), max_depth=2)] == ["depth"]
    skipped = []
    document = feed('<order id="1" new="1"><later><a/></later></order>')
    assert list(schema.records(document, "order", skip_unknown=True, on_skip=skipped.append)) == [{"@id": 1}]
    assert [(each.name, each.parent, each.line) for each in skipped] == [("@new", "order", 2), ("later", "order", 2)]
    with pytest.raises(TypeError, match="no option 'max_deep'"):
        schema.validate(document, max_deep=1)
    with pytest.raises(ValueError, match="threads must be"):
        schema.validate(document, threads=-1)


def zipped(data):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("inner.xml", data)
    return file.getvalue()


def zstd(data):
    return pyarrow.compress(data, "zstd", asbytes=True)


@pytest.mark.parametrize("compress", [bytes, gzip.compress, bz2.compress, lzma.compress, zstd, zipped])
def test_sources(xscream, schema, tmp_path, compress):
    document, path = many_orders(4000), tmp_path / "no suffix"
    path.write_bytes(compress(document))
    expected = schema.to_dict(document)
    with path.open("rb") as file:
        for source in (path, str(path), path.read_bytes(), file):
            assert schema.to_dict(source) == expected
        assert not file.closed
    path.write_bytes(path.read_bytes()[:-200])
    with pytest.raises(xscream.ValidationError if compress is bytes else OSError, match="no suffix"):
        schema.validate(path)


class Trickle:
    def __init__(self, data):
        self.rest = io.BytesIO(data)

    def read(self, size):
        return self.rest.read(1)


def test_source_that_gives_a_byte_at_a_time(schema):
    assert list(schema.records(Trickle(lzma.compress(feed(order(1)))), "order")) == [{"@id": 1}]


def test_mistaken_sources(schema):
    with pytest.raises(TypeError, match="as bytes"):
        schema.validate("<feed/>")
    with pytest.raises(TypeError, match="'rb'"):
        schema.validate(io.StringIO("<feed/>"))


VALUES = [
    ("integer", "1" + "0" * 5000, 10**5000),
    ("integer", "-7", -7),
    ("unsignedLong", str(2**64 - 1), 2**64 - 1),
    ("decimal", "7", Decimal(7)),
    ("decimal", "0.1234567890123456789012345678901", Decimal("0.1234567890123456789012345678901")),
    ("double", "-INF", float("-inf")),
    ("boolean", "1", True),
    ("date", "2024-02-29+02:00", date(2024, 2, 29)),
    ("date", "12024-02-29", "12024-02-29"),
    ("dateTime", "2024-02-29T24:00:00", datetime(2024, 3, 1)),
    ("dateTime", "2024-02-29T01:02:03.5Z", datetime(2024, 2, 29, 1, 2, 3, 500000, UTC)),
    ("dateTime", "2024-02-29T01:02:03.0000001Z", "2024-02-29T01:02:03.0000001Z"),
    ("time", "01:02:03-05:30", time(1, 2, 3, 0, timezone(-timedelta(hours=5.5)))),
    ("duration", "P1Y2M", "P1Y2M"),
    ("hexBinary", "00ff", b"\0\xff"),
    ("NMTOKENS", " a  b ", ["a", "b"]),
    ("QName", "xml:lang", "{http://www.w3.org/XML/1998/namespace}lang"),
]


def test_pythons_own_types(load):
    names = {name for name, _, _ in VALUES}
    schema = load("".join(f'<xs:element name="{name}" type="xs:{name}"/>' for name in names))
    for name, text, value in VALUES:
        made = schema.to_dict(f"<{name}>{text}</{name}>".encode())[name]
        assert type(made) is type(value), name
        assert made == value, name


def assert_like_json(made, printed):
    if isinstance(made, dict | list):
        assert len(made) == len(printed)
        assert isinstance(made, list) or list(made) == list(printed)
        for key in made if isinstance(made, dict) else range(len(made)):
            assert_like_json(made[key], printed[key])
    elif isinstance(made, bytes):
        assert printed in (made.hex().upper(), b64encode(made).decode())
    elif isinstance(made, datetime | time):
        assert made.isoformat() == type(made).fromisoformat(printed).isoformat()
    elif isinstance(made, date):
        assert printed.startswith(made.isoformat())
    elif isinstance(made, float):
        assert repr(made) == repr(float(printed)) or pack("f", made) == pack("f", float(printed))
    else:
        assert made == printed


@pytest.mark.one_in(2)
@pytest.mark.parametrize("group", IMAGE_GROUPS, ids=lambda group: group.id)
def test_cases_give_their_verdicts_and_the_shape_of_their_json(load, group):
    schema = load(*group.arguments)
    for case in (case for case in group.cases if not case.flags):
        expected = case.instance.with_suffix(".expected")
        if not case.valid and "compressed" in expected.read_text(encoding="utf-8"):
            continue  # Here that is opened.
        assert (schema.errors(case.instance) == []) == case.valid, case.id
        if case.valid and expected.exists():
            text = expected.read_text(encoding="utf-8").removesuffix("\n").split("\n")[-1]
            assert_like_json(schema.to_dict(case.instance), json.loads(text, parse_float=Decimal, parse_int=Decimal))


def test_records_by_the_end_of_their_path(xscream, schema):
    document = feed(order(1, line("1.50") + f"<returned>{line('2')}</returned>"))
    prices = {
        path: [each["price"]["#value"] for each in schema.records(document, path)]
        for path in ("line", "order/line", "/feed/order/returned/line")
    }
    assert list(prices.values()) == [[Decimal("1.5"), 2], [Decimal("1.5")], [2]]
    for path, message in [("ordr", "did you mean order"), ("feed/line", "no element at"), ("/order", "no element at")]:
        with pytest.raises(xscream.ColumnError, match=message):
            schema.records(document, path)


def test_records_that_share_a_declaration_with_others(xscream, load):
    part = '<xs:complexType><xs:sequence><xs:element ref="p" minOccurs="0"/></xs:sequence></xs:complexType>'
    schema = load(
        f'<xs:element name="p">{part}</xs:element><xs:element name="r"><xs:complexType><xs:sequence>'
        f'<xs:element name="a">{part}</xs:element><xs:element name="b">{part}</xs:element>'
        "</xs:sequence></xs:complexType></xs:element>"
    )
    document = b"<r><a><p/></a><b><p><p/></p></b></r>"
    assert list(schema.records(document, "a/p")) == [{}]
    assert list(schema.records(document, "b/p")) == [{"p": {}}]
    with pytest.raises(xscream.ColumnError, match="inside another <p>"):
        list(schema.records(document, "p/p"))
    with pytest.raises(xscream.ColumnError, match="declared as the records are"):
        schema.read_arrow(document, "b/p", ["../../a"])


def test_invalid_records(xscream, schema):
    records = schema.records(SPOILED, "order")
    assert next(records) == {"@id": 1}
    with pytest.raises(xscream.ValidationError):
        next(records)
    with pytest.warns(xscream.InvalidDataWarning, match="past 2 error"):
        assert list(schema.records(SPOILED, "order", on_invalid="drop")) == [{"@id": 1}]
    errors = []
    kept = list(schema.records(SPOILED, "order", on_invalid="keep", on_error=errors.append))
    assert [each.get("@id") for each in kept] == [1, None, 3]
    assert [each.get("#errors") for each in kept] == [
        None,
        *(f"{e.line}:{e.column}: {e.message} (at {e.path})" for e in errors),
    ]
    with pytest.raises(xscream.ValidationError, match="error: "):
        list(schema.records(SPOILED[:-3], "order", on_invalid="keep", on_error=errors.append))


def test_dicts_leak_nothing(schema):
    document = many_orders(300)[:-9] + SPOILED[-90:]

    def blocks_after_reading():
        for _ in range(20):
            schema.to_dict(many_orders(300))
            schema.errors(document)
            list(schema.records(SPOILED, "order", on_invalid="keep", on_error=repr))
        return sys.getallocatedblocks()

    first = blocks_after_reading()
    assert blocks_after_reading() - first < 3000  # A leak for each record would be 6,000.


def test_other_threads_run_during_a_parse(schema):
    """With so long an interval, the other thread gets the GIL only if the parse lets go of it."""
    document, inside, seen = many_orders(20000), [False], []
    started, interval = threading.Event(), sys.getswitchinterval()
    other = threading.Thread(target=lambda: started.wait() and seen.append(inside[0]))
    other.start()
    sys.setswitchinterval(1000)
    try:
        inside[0] = True
        started.set()
        for _ in range(1000):
            if not seen:
                schema.validate(document, threads=1)
        inside[0] = False
    finally:
        sys.setswitchinterval(interval)
    other.join()
    assert seen == [True]


ENDLESS = """
import sys, xscream
class Endless:
    head = b"<feed><title/>"
    def read(self, size):
        head, self.head = self.head, b""
        return head or b"<tag/>" * (size // 6) or b" "
schema = xscream.Schema.load(sys.argv[1])
print(flush=True)
schema.validate(Endless())
"""


def test_ctrl_c(schema, tmp_path):
    schema.save(tmp_path / "image")
    with subprocess.Popen(
        [sys.executable, "-c", ENDLESS, tmp_path / "image"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert re.search(rb"KeyboardInterrupt", process.communicate(timeout=60)[1])
