"""xscream.spark on real Spark. test_ranges.py tries the cuts far harder."""

import gzip
import os
from decimal import Decimal
from pathlib import Path
from random import Random

import pyarrow
import pyarrow.fs
import pyspark
import pytest
from pyspark.errors import PythonException

from adoption.test_manual import follow
from package.depots import DEPOT_SCHEMA, Depot
from package.feeds import feed, line, many_orders, order
from package.sessions import local_mode, separate_executors, variables_for_spark

pytestmark = pytest.mark.filterwarnings("ignore:PySpark does not yet fully support pandas")


@pytest.fixture(params=[local_mode, separate_executors])
def spark(request, xscream, monkeypatch, tmp_path):
    for name, value in variables_for_spark(tmp_path).items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(tmp_path)
    with request.param(tmp_path) as session:
        yield session


def write(name, document):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(document)
    return Path(name).absolute()


def whole_rows(schema, paths, record, **options):
    tables = [schema.read_arrow(path, record, on_error=repr, **options).read_all() for path in paths]
    return pyarrow.concat_tables(tables).to_pylist()


def check_rows_and_errors(xscream, spark, depot):
    documents = [Depot(Random(seed), spoiled=True).document() for seed in range(3)]
    paths = [
        write("depots/a.xml", documents[0]),
        write("depots/b.xml.gz", gzip.compress(documents[1])),
        write("depots/c.xml", documents[2].decode("utf-8-sig").replace("utf-8", "utf-16").encode("utf-16")),
    ]
    rows = xscream.spark.read(spark, "depots", depot, "item", None, len(documents[0]) // 5, on_invalid="keep")
    assert rows.rdd.getNumPartitions() >= 7
    assert rows.toArrow().to_pylist() == whole_rows(depot, paths, "item", on_invalid="keep")

    paths.append(write("depots/d.xml", documents[0][:-200]))
    found = xscream.spark.validate(spark, "depots/*", depot)
    errors = [error for path in paths for error in depot.errors(path)]
    assert {error.kind for error in errors} == {"invalid", "malformed"}
    assert found.toArrow().to_pylist() == [{name: getattr(error, name) for name in found.columns} for error in errors]


VALUES = {
    "unsignedByte": ("255", 255),
    "unsignedShort": ("65535", 65535),
    "unsignedInt": ("4294967295", 4294967295),
    "unsignedLong": ("18446744073709551615", Decimal(18446744073709551615)),
    "time": ("23:30:00.5+01:00", "22:30:00.500000"),
    "hexBinary": ("00ff", b"\0\xff"),
    "float": ("-INF", float("-inf")),
}


def check_widened_types(xscream, spark, load):
    kinds = [*VALUES, "dateTime", "date"]
    members = "".join(f'<xs:element name="{kind}" type="xs:{kind}" maxOccurs="2"/>' for kind in kinds)
    schema = load(
        f'<xs:element name="r"><xs:complexType><xs:all>{members}</xs:all></xs:complexType></xs:element>', "--xsd=1.1"
    )
    texts = {kind: text for kind, (text, _) in VALUES.items()} | {
        "dateTime": "1500-01-01T00:30:00",
        "date": "0001-01-01",
    }
    path = write("types.xml", f"<r>{''.join(f'<{kind}>{text}</{kind}>' for kind, text in texts.items())}</r>".encode())
    (whole,) = whole_rows(schema, [path], "r")
    expected = whole | {kind: [value] for kind, (_, value) in VALUES.items()}
    assert xscream.spark.read(spark, path, schema, "r").toArrow().to_pylist() == [expected]


def check_retried_tasks(xscream, spark, schema):
    """One fails after it has handed over a file's rows, and one in the middle of a cut."""
    failures = Path("failures").absolute()
    failures.mkdir()

    def fail_at_first(error):
        task = pyspark.TaskContext.get()
        if not task.attemptNumber():
            (failures / str(task.partitionId())).touch()
            raise OSError("the disk is tired")

    large = many_orders(6000).replace(b'id="5000"', b'id="x"')
    documents = [many_orders(5), feed(order(1), order("x"), order(3)), large]
    paths = [write(f"retried/{number}.xml", document) for number, document in enumerate(documents)]
    rows = xscream.spark.read(spark, paths, schema, "order", None, 200_000, on_invalid="drop", on_error=fail_at_first)
    assert rows.toArrow().to_pylist() == whole_rows(schema, paths, "order", on_invalid="drop")
    assert len(list(failures.iterdir())) == 2


def check_failures(xscream, spark, schema):
    path = write("spoiled/a.xml", feed(*(order(i, line("1")) for i in range(50)), order(50, line("x"))))
    folder = pyarrow.fs.SubTreeFileSystem(str(path.parent), pyarrow.fs.LocalFileSystem())
    rows = xscream.spark.read(spark, "*.xml", schema, "order", split_size=2000, filesystem=folder)
    with pytest.raises(PythonException, match=r"(?s)a\.xml:52:\d+: error: .* /feed/order\[51\]/line\[1\]/price"):
        rows.collect()

    before = path.stat()
    path.write_bytes(path.read_bytes().replace(b">x<", b">2<"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    with pytest.raises(PythonException, match=r"a\.xml: the file has changed"):
        rows.collect()


@pytest.mark.one_in(2)
def test_jobs(xscream, spark, load, schema):
    """Spark is slow to start, so these are one test, which no two processes share."""
    check_rows_and_errors(xscream, spark, load(DEPOT_SCHEMA))
    check_widened_types(xscream, spark, load)
    check_retried_tasks(xscream, spark, schema)
    check_failures(xscream, spark, schema)


@pytest.mark.whole_only
def test_manual(shell, tmp_path):
    shell.variables |= variables_for_spark(tmp_path)
    follow("docs/spark.md", shell)
