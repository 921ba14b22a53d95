"""The two jobs of xscream.spark, without Spark: every cut gives the rows and the errors of a whole parse."""

import gzip
import importlib
import os
import pickle
import re
import subprocess
import sys
import zipfile
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from random import Random

import pyarrow
import pyarrow.fs
import pytest

from package.depots import DEPOT_SCHEMA, Depot
from package.feeds import feed, line, many_orders, order
from support.places import SHARED

OUTER_COLUMNS = ["@id", "kind", "../@label", "../größe", "../../@name", "../../head/städte", "../../head"]


@dataclass
class Cluster:
    """Runs the tasks one after another, and hands them over as Spark does."""

    folder: Path

    def module(self, name):
        return importlib.import_module(f"xscream.{name}")

    def write(self, document, name="a.xml"):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(document)
        return self.folder / name

    def find(self, path, filesystem=None):
        return self.module("spark._files").find_files(path, filesystem)

    def plan(self, path, schema, record, split_size, columns=None, on_invalid="fail", on_error=None, **more):
        reader = self.module("_reader")
        chosen = self.module("_schema")._chosen(columns)
        options = more.get("options", {})
        request = reader.Request(
            reader.Output.ROWS, options, on_invalid, record, chosen, with_skips="on_skip" in options
        )
        job = self.module("spark._jobs").RowJob.of(schema, request, on_error, more.get("file_column"))
        files = self.find(path, more.get("filesystem"))
        return job, pickle.loads(pickle.dumps(self.module("spark._plan").cut_tasks(job, files, split_size, map)))

    def run(self, job, tasks):
        return pyarrow.Table.from_batches([batch for task in tasks for batch in job.run(task)], job.row_type())

    def read(self, *arguments, **more):
        return self.run(*self.plan(*arguments, **more))


@pytest.fixture
def cluster(xscream, tmp_path):
    return Cluster(tmp_path)


@pytest.fixture(scope="session")
def depot(load):
    return load(DEPOT_SCHEMA)


def described(errors):
    return [vars(error) for error in errors]


def assert_as_whole(cluster, path, schema, record, size, columns=None, on_invalid="keep"):
    """Returns the tasks."""
    errors = []
    job, tasks = cluster.plan(path, schema, record, size, columns, on_invalid, errors.append)
    whole = schema.read_arrow(path, record, columns, on_invalid=on_invalid, on_error=repr).read_all()
    assert cluster.run(job, tasks).to_pylist() == whole.cast(job.row_type()).to_pylist()
    assert described(errors) == described(schema.errors(path))
    return tasks


@pytest.mark.one_in(8)
@pytest.mark.parametrize("seed", range(240))
def test_any_cut_gives_the_rows_and_errors_of_the_whole(cluster, depot, seed):
    dice = Random(seed)
    maker = Depot(dice, spoiled=dice.random() < 0.6, encoding=dice.choice(["utf-8"] * 3 + ["ISO-8859-1"]))
    path = cluster.write(maker.document())
    assert maker.spoiled or not depot.errors(path)
    assert len(assert_as_whole(cluster, path, depot, "item", 16)) > path.stat().st_size / 100
    assert_as_whole(cluster, path, depot, "item", dice.randint(17, 64), OUTER_COLUMNS)
    assert_as_whole(cluster, path, depot, "item", dice.randint(65, 1500), on_invalid="drop")
    assert_as_whole(cluster, path, depot, dice.choice(["shelf", "depot", "tag", "year"]), dice.randint(16, 300))


@pytest.mark.one_in(8)
@pytest.mark.parametrize("seed", range(80))
def test_damage_is_reported_as_by_a_whole_parse(xscream, cluster, depot, seed):
    """No task may report an error of syntax that the file does not have."""
    dice = Random(seed)
    whole = Depot(dice).document()
    for _ in range(12):
        at = dice.randrange(len(whole))
        damage = dice.choice([b"", b"<", b">", b'"', b"\xff", b"&", b"</x>", b"<x>", b"<!--", b"]]>", b":"])
        path = cluster.write(whole[:at] + damage + whole[at + dice.choice([0, 1, 1, len(whole)]) :])
        fatal = [error for error in depot.errors(path) if error.kind != "invalid"]
        job, tasks = cluster.plan(path, depot, "item", dice.randint(100, 600), None, "keep", repr)
        raised = []
        for task in tasks:
            try:
                cluster.run(job, [task])
            except xscream.ValidationError as error:
                raised.append(error)
        assert described(raised[:1]) == described(fatal)
        assert all(error.offset >= fatal[0].offset for error in raised)


@pytest.mark.one_in(8)
@pytest.mark.parametrize("seed", range(40))
def test_unknown_elements_are_skipped_once(cluster, depot, seed):
    dice = Random(seed)
    strangers = [b"", b"", b'<new xmlns="urn:depot"><item id="0"/><item id="0"/></new>', b'<old xmlns="urn:depot"/>']
    known = Depot(dice, kinds=("Plain", "Interleaved", "Paired")).document()
    document = re.sub(rb"</\w*:?(?:item|head)>", lambda end: end[0] + dice.choice(strangers), known)
    path, skipped, wanted = cluster.write(document), [], []
    whole = depot.read_arrow(path, "item", skip_unknown=True, on_skip=wanted.append).read_all()
    options = {"skip_unknown": True, "on_skip": skipped.append}
    assert cluster.read(path, depot, "item", dice.randint(16, 300), options=options).to_pylist() == whole.to_pylist()
    assert skipped == wanted


@pytest.mark.one_in(8)
@pytest.mark.parametrize("seed", range(80))
def test_a_wrong_order_loses_no_record(cluster, depot, seed):
    """A cut may miss such an error, and keep a record that a whole parse drops. It finds no error that is none."""
    dice = Random(seed)
    strays = [b'<%s xmlns="urn:depot" id="0"/>' % name for name in (b"item", b"gap", b"line", b"new", b"tag")]
    whole = Depot(dice).document()
    at = dice.choice([end.end() for end in re.finditer(rb"</\w*:?(?:item|shelf|gap)>", whole)])
    path, errors = cluster.write(whole[:at] + dice.choice(strays) * dice.choice([1, 12]) + whole[at:]), []
    expected = depot.read_arrow(path, "item", ["@id"], on_invalid="drop", on_error=repr).read_all()["@id"].to_pylist()
    found = cluster.read(path, depot, "item", dice.randint(16, 300), ["@id"], "drop", errors.append)["@id"].to_pylist()
    assert set(expected) <= set(found)
    assert all(a < b for a, b in pairwise(filter(None, found)))
    assert {error.offset for error in errors} <= {error.offset for error in depot.errors(path)}


def test_ranges_of_many_blocks(cluster, depot):
    """Comments, text and tags are longer than the pieces that are skimmed, and parsers learn their tags."""
    items = "".join(f'<item id="{i}"><count>{i % 257}</count></item>\r\n' for i in range(6000))
    long = "é<item>" * 30_000
    odd = f'<!--{long}--><item id="1" text="{"/>" * 90_000}"><note><![CDATA[{long}]]>{"/>" * 90_000}</note></item>'
    shelf = f'<shelf xsi:type="Interleaved"><größe>1</größe>{items}{odd}{items}<gap/>{items}</shelf>'
    root = '<depot xmlns="urn:depot" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">'
    path = cluster.write(f"{root}<head><städte/><year>1</year></head>{shelf}<total>1</total></depot>".encode())
    for size in (70_000, 500_000):
        assert len(assert_as_whole(cluster, path, depot, "item", size)) > 3


@pytest.mark.parametrize("size", [1, 2, 3, 5])
def test_shortest_tags(cluster, load, size):
    schema = load(
        '<xs:element name="a"><xs:complexType><xs:sequence><xs:element name="b" type="xs:int" maxOccurs="9"/>'
        "</xs:sequence></xs:complexType></xs:element>"
    )
    path = cluster.write(b"<a><b>1</b><b/><b>3</b></a>")
    assert len(assert_as_whole(cluster, path, schema, "b", size)) > 3


def test_order_and_counts_are_checked_where_no_name_comes_back(cluster, depot):
    items = "".join(f'<item id="{i}"/>' for i in range(12))
    root = '<depot xmlns="urn:depot" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">'
    path = cluster.write(f'{root}<shelf xsi:type="Plain"><größe>1</größe>{items}</shelf></depot>'.encode())
    assert len(depot.errors(path)) == 2
    assert_as_whole(cluster, path, depot, "item", 16, ["@id", "../../head/year"])


KEYED = """\
<xs:element name="r">
  <xs:complexType><xs:sequence><xs:element ref="a" maxOccurs="unbounded"/></xs:sequence></xs:complexType>
  <xs:key name="outer"><xs:selector xpath="a"/><xs:field xpath="@id"/></xs:key>
  <xs:keyref name="link" refer="outer"><xs:selector xpath="a"/><xs:field xpath="@to"/></xs:keyref>
</xs:element>
<xs:element name="a">
  <xs:complexType>
    <xs:sequence><xs:element name="b" type="xs:int" minOccurs="0" maxOccurs="2"/></xs:sequence>
    <xs:attribute name="id" type="xs:ID"/><xs:attribute name="to" type="xs:IDREF"/>
  </xs:complexType>
  <xs:unique name="inner"><xs:selector xpath="b"/><xs:field xpath="."/></xs:unique>
</xs:element>"""


@pytest.mark.parametrize("size", [16, 4000, 1 << 20])
def test_keys_count_within_a_record_and_never_across(cluster, load, size):
    schema = load(KEYED)
    linked = "".join(f'<a id="k{i}" to="k{299 - i}"><b>1</b><b>2</b></a>\n' for i in range(300))
    path = cluster.write(f'<r>{linked}<a id="k1" to="none"/><a id="z"><b>1</b><b>01</b></a></r>'.encode())
    errors = []
    assert len(cluster.read(path, schema, "a", size, on_invalid="drop", on_error=errors.append)) == 301
    everything = schema.errors(path)
    assert len(everything) == 5
    assert described(errors) == described(error for error in everything if error.path.startswith("/r/a[302]"))


PART = '<xs:element name="{}" type="xs:byte" minOccurs="0" maxOccurs="{}"/>'
HEAD = '<xs:element name="head" type="xs:byte"/>'
ROWS, NOTES = PART.format("a", "unbounded"), PART.format("note", "unbounded")
OPEN = '<xs:openContent mode="{}"><xs:any namespace="{}" processContents="skip"/></xs:openContent>'

# XSD 1.1's models of the records' parent, each with the groups of names that may follow one another.
NEWER_MODELS = {
    "interleaved": (OPEN.format("interleave", "##other") + f"<xs:sequence>{HEAD}{ROWS}</xs:sequence>", ["a o:x o:y"]),
    "suffix": (OPEN.format("suffix", "##other") + f"<xs:sequence>{HEAD}{ROWS}</xs:sequence>", ["a", "o:x o:y"]),
    "open to namesakes": (
        OPEN.format("interleave", "##any") + f"<xs:sequence>{HEAD}{PART.format('a', 9)}{NOTES}</xs:sequence>",
        ["a o:x head", "note a"],
    ),
    "all": (f"<xs:all>{HEAD}{ROWS}{NOTES}</xs:all>", ["a note"]),
    "open all": (OPEN.format("interleave", "##other") + f"<xs:all>{HEAD}{ROWS}{NOTES}</xs:all>", ["a note o:x"]),
    "wildcard for the rest": (
        f'<xs:sequence>{HEAD}{PART.format("a", 9)}<xs:any processContents="skip" minOccurs="0" maxOccurs="99"/>'
        "</xs:sequence>",
        ["a", "o:x a"],
    ),
}


@pytest.mark.parametrize("model", NEWER_MODELS)
def test_open_content_and_all_groups_above_the_records(cluster, load, model):
    content, groups = NEWER_MODELS[model]
    schema = load(f'<xs:element name="r"><xs:complexType>{content}</xs:complexType></xs:element>', "--xsd=1.1")
    dice = Random(1)
    for _ in range(6):
        names = [name for group in groups for name in dice.choices(group.split(), k=dice.randint(8, 25))]
        children = "".join(f"<{name}>{dice.randrange(200)}</{name}>\n" for name in names)
        path = cluster.write(f'<r xmlns:o="urn:o"><head>1</head>{children}</r>'.encode())
        assert len(assert_as_whole(cluster, path, schema, "a", 16)) > 5
        assert_as_whole(cluster, path, schema, "a", 70, None if "all" in model else [".", "../head"])


TESTED = """\
<xs:element name="r">
  <xs:complexType>
    <xs:sequence>
      <xs:element name="group" type="Group" maxOccurs="unbounded">
        <xs:alternative test="@kind = 'short'" type="Short"/>
      </xs:element>
    </xs:sequence>
    <xs:attribute name="unit" type="xs:string" inheritable="true"/>
    <xs:assert test="count(.//a) = 0"/>
  </xs:complexType>
</xs:element>
<xs:complexType name="Group">
  <xs:sequence><xs:element ref="a" maxOccurs="unbounded"/></xs:sequence>
  <xs:attribute name="kind" type="xs:string"/><xs:attribute name="sum" type="xs:int"/>
  <xs:assert test="sum(a/b) = @sum"/>
</xs:complexType>
<xs:complexType name="Short">
  <xs:complexContent>
    <xs:extension base="Group"><xs:sequence><xs:element name="end"/></xs:sequence></xs:extension>
  </xs:complexContent>
</xs:complexType>
<xs:element name="a" type="A"><xs:alternative test="@unit = 'small'" type="Small"/></xs:element>
<xs:complexType name="A"><xs:sequence><xs:element name="b" type="xs:int"/></xs:sequence></xs:complexType>
<xs:complexType name="Small">
  <xs:complexContent><xs:extension base="A"><xs:assert test="b lt 9"/></xs:extension></xs:complexContent>
</xs:complexType>"""


@pytest.mark.parametrize(("size", "count"), [(16, 20), (30_000, 2000), (1 << 20, 2000)])
def test_assertions_count_within_a_record_and_alternatives_everywhere(cluster, load, size, count):
    """The groups' assertions hold, though in no part of a group. The root's fails, which only `validate` tells."""
    schema = load(TESTED, "--xsd=1.1")
    rows = "".join(f"<a><b>{i % 10}</b></a>\n" for i in range(count))
    total = f'sum="{count // 10 * 45}"'
    groups = f'<group {total}>{rows}</group><group kind="short" {total}>{rows}<end/></group>'
    path = cluster.write(f'<r unit="small">{groups * 2}</r>'.encode())
    errors = []
    kept = cluster.read(path, schema, "a", size, ["b", "../@kind"], on_invalid="drop", on_error=errors.append)
    assert kept == schema.read_arrow(path, "a", ["b", "../@kind"], on_invalid="drop", on_error=repr).read_all()
    *of_records, of_root = schema.errors(path)
    assert (len(of_records), of_root.path) == (4 * count // 10, "/r")
    assert described(errors) == described(of_records)


def test_children_with_too_many_names_are_not_cut(cluster, depot):
    strangers = "".join(f'<x{i} xmlns="urn:x"/><item id="x"/>' for i in range(1100))
    root = '<depot xmlns="urn:depot" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">'
    shelf = f'<shelf xsi:type="Interleaved"><größe>1</größe>{strangers}</shelf>'
    path = cluster.write(f"{root}<head><städte/><year>1</year></head>{shelf * 2}<total>1</total></depot>".encode())
    assert len(assert_as_whole(cluster, path, depot, "item", 1000)) > 20


def zipped(document, path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("one.xml", document)
        archive.writestr("two.xml", document)
    return path.read_bytes()


@pytest.mark.parametrize(
    ("form", "columns", "reason"),
    [
        (lambda text, _: gzip.compress(text), None, "it is compressed"),
        (zipped, None, "it is compressed"),
        (lambda text, _: text.decode().encode("utf-16"), None, "its encoding is not"),
        (lambda text, _: b'<?xml version="1.0" encoding="ISO-8859-2"?>' + text, None, "its encoding is not"),
        (
            lambda text, _: b"<!DOCTYPE feed [<!ENTITY o '<order id=\"7\"/>'>]>" + text.replace(b"\n", b"&o;"),
            None,
            "its DTD declares entities",
        ),
        (lambda text, _: b"<!--" + b" " * (1 << 20) + b"-->" + text, None, "its first child comes too late"),
        (lambda text, _: text, ["@id", "../tag/@name"], 'the column "../tag/@name" gathers'),
    ],
)
def test_a_file_that_cannot_be_cut_is_one_task(cluster, schema, caplog, form, columns, reason):
    path = cluster.write(form(many_orders(40), cluster.folder / "made"))
    assert len(assert_as_whole(cluster, path, schema, "order", path.stat().st_size // 4, columns)) == 1
    assert f"{path} cannot be cut, and is read by one task: {reason}" in caplog.text


def test_errors_of_a_cut(xscream, cluster, schema):
    path = cluster.write(feed(*(order(i, line("1")) for i in range(50)), order(50, line("x"))))
    with pytest.raises(xscream.ValidationError) as raised:
        cluster.read(path, schema, "order", 100)
    assert (raised.value.line, raised.value.path) == (52, "/feed/order[51]/line[1]/price")
    path = cluster.write(feed(*(order(i, line("1")) for i in range(50)), order(50, line("0.00000000001"))))
    with pytest.raises(xscream.ColumnError, match=r"record 1 has .*from line 5[12]\)"):
        cluster.read(path, schema, "order", 30)


@pytest.mark.parametrize("keeps_time", [False, True])
@pytest.mark.parametrize(("old", "new"), [(b"n17<", b"n71<"), (b"<note>n3</note>", b"<!--n3  note-->"), (b"n9<", b"<")])
def test_a_file_that_changes_between_the_jobs_is_an_error(cluster, schema, old, new, keeps_time):
    path = cluster.write(many_orders(30))
    before = path.stat()
    job, tasks = cluster.plan(path, schema, "order", 200)
    path.write_bytes(path.read_bytes().replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns + (not keeps_time) * 10**9))
    with pytest.raises(OSError, match="has changed"):
        cluster.run(job, tasks)
    path.unlink()
    with pytest.raises(FileNotFoundError, match="is gone"):
        cluster.run(job, tasks)


def test_folders_globs_and_file_systems(cluster, caplog, monkeypatch):
    for name in ("a.xml", "b [1].xml", "c.txt", ".d.xml", "x/e.XML.gz", "x/y/f.xml", "z/g.txt"):
        cluster.write(b"", name)
    top = cluster.folder
    monkeypatch.chdir(top)

    def names(path, filesystem=None):
        return [file.name.replace(f"{top}/", "") for file in cluster.find(path, filesystem)]

    assert names("*.xml") == ["a.xml", "b [1].xml"]
    assert names([top / "b [1].xml", "c.txt", "b*"]) == ["b [1].xml", "c.txt"]
    assert names("**/?.xml") == ["a.xml", "x/y/f.xml"]
    assert names(f"{top.as_uri()}/[x]/") == names(f"{top.as_uri()}/x/") == ["file://x/e.XML.gz", "file://x/y/f.xml"]
    assert names("*/y", pyarrow.fs.SubTreeFileSystem(str(top), pyarrow.fs.LocalFileSystem())) == ["x/y/f.xml"]
    assert not caplog.text
    assert len(names(top)) == 5
    assert "left out 2 file(s)" in caplog.text
    for nothing in ("none.xml", "*.none", "none/*", "z"):
        with pytest.raises(FileNotFoundError, match="no such file"):
            names(nothing)


def test_small_files_share_a_task(cluster, schema):
    paths = [cluster.write(feed(order(i)), f"{i:03}.xml") for i in range(100)]
    job, tasks = cluster.plan(cluster.folder, schema, "order", 4 << 20, ["@id"], file_column="file")
    assert len(tasks) == 2
    assert cluster.run(job, tasks).to_pylist() == [{"@id": i, "file": str(path)} for i, path in enumerate(paths)]


def test_the_driver_holds_little_for_each_cut(cluster, schema):
    job, tasks = cluster.plan(cluster.write(many_orders(3000)), schema, "order", 20_000)
    assert max(len(pickle.dumps(task)) for task in tasks) < 1500
    assert max(len(summary) for task in tasks for summary in job.summarize(task)) < 2500


MEASURED = """
import sys, xscream
from xscream._reader import Output, Request
from xscream.spark import _files, _jobs, _plan
job = _jobs.RowJob.of(xscream.Schema.load(sys.argv[1]), Request(Output.ROWS, {}, record="a"), None, None)
(file,) = _files.find_files(sys.argv[2], None)
_, second = _plan.cut_tasks(job, [file], file.size // 2 + 1, map)
print(sum(map(len, job.run(second))))
"""


@pytest.mark.whole_only
def test_memory_does_not_grow_with_the_range(cluster, load):
    """The root has keys, and each record an ID."""
    load(KEYED).save(cluster.folder / "image")
    peaks = []
    for count in (400_000, 3_200_000):
        path = cluster.write(b"<r>%s</r>" % b"".join(b'<a id="k%d" to="k0"><b>1</b></a>' % i for i in range(count)))
        command = ["time", "--format=%M", sys.executable, "-c", MEASURED, cluster.folder / "image", path]
        done = subprocess.run(command, capture_output=True, text=True, check=True)
        assert count * 0.45 < int(done.stdout) < count * 0.55
        peaks.append(int(done.stderr))
    assert peaks[1] < peaks[0] + 8000  # kilobytes


@pytest.mark.one_in(3)
@pytest.mark.parametrize(
    ("family", "schema_file", "record", "columns"),
    [
        ("saft", "saft.xsd", "Transaction/Line", ["RecordID", "../TransactionID", "../../../../Header/Company/Name"]),
        ("mediawiki", "export-0.10.xsd", "page", None),
        ("uniprot", "uniprot.xsd", "entry", None),
    ],
)
def test_real_feeds(cluster, load, family, schema_file, record, columns):
    folder = SHARED / "feeds" / family
    if not folder.is_dir():
        pytest.skip(f"there is no {folder}")
    schema = load(folder / "schema" / schema_file)
    paths = [path for path in sorted((folder / "instances").glob("*.xml")) if not schema.errors(path)]
    assert paths
    for path in paths:
        assert len(assert_as_whole(cluster, path, schema, record, path.stat().st_size // 20, columns)) > 5
