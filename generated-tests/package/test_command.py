"""xscream validate and xscream convert"""

import csv
import gzip
import json
import os
import pty
import signal
import subprocess
import sys
import termios
import time
import zipfile
from contextlib import suppress
from decimal import Decimal

import pyarrow.ipc
import pyarrow.parquet
import pytest

from package.feeds import feed, line, many_orders, order

GOOD = feed(order(1, line("1.50")), order(2))
BAD = feed(order(3), order("é"), order("y"), order(6, "<new/>"))


@pytest.fixture
def dumps(tmp_path):
    folder = tmp_path / "dumps"
    (folder / "deep").mkdir(parents=True)
    (folder / "a.XML").write_bytes(GOOD)
    (folder / "deep" / "b.xml.gz").write_bytes(gzip.compress(BAD))
    (folder / "notes.txt").write_text("no XML")
    with zipfile.ZipFile(folder / "c.zip", "w") as archive:
        archive.writestr("x/d.xml", feed(order(7)).decode().encode("utf-16"))
        archive.writestr("__MACOSX/x/._d.xml", b"\0")
    return folder


def test_errors_name_the_file_and_quote_the_line(command, dumps):
    assert command("validate", "dumps/a.XML").stderr == ""
    said = command("validate", "dumps", status=1).stderr
    assert "left out 2 files" in said
    assert "dumps/deep/b.xml.gz:3:12: error: " in said
    assert '\n    3 | <order id="é"></order>\n      |            ^\n' in said
    assert said.endswith("3 files, 2 valid, 1 invalid\n")


def test_a_far_line_in_utf_16_is_quoted_and_steers_no_terminal(command, tmp_path):
    text = many_orders(9000).decode().replace('"8888"', '"\u202e界"')
    (tmp_path / "\x1b.xml").write_bytes(text.encode("utf-16"))
    said = command("validate", "\x1b.xml", status=1).stderr
    assert ' 8890 | <order id="?界"><note>' in said
    assert "\x1b" not in said


def test_summary_and_json_lines(command, dumps):
    shown = command("validate", "dumps", "--summary", status=1).stdout.splitlines()
    assert shown[0] == "3 files, 2 valid, 1 invalid"
    assert [row.split()[:4] for row in shown[1:]] == [
        ["count", "rule", "path", "first"],
        ["2", "type", "/feed/order/@id", "dumps/deep/b.xml.gz:3:12:"],
        ["1", "unexpected-element", "/feed/order", "dumps/deep/b.xml.gz:5:15:"],
    ]
    errors = map(json.loads, command("validate", "dumps", "--json", status=1).stdout.splitlines())
    assert [(error["file"], error["line"]) for error in errors] == [("dumps/deep/b.xml.gz", n) for n in (3, 4, 5)]
    groups = map(json.loads, command("validate", "dumps", "--json", "--summary", status=1).stdout.splitlines())
    assert [(group["count"], group["first"]["line"]) for group in groups] == [(2, 3), (1, 5)]


def test_what_cannot_be_read_stops_no_other_file(command, dumps):
    (dumps / "0.xml.gz").write_bytes(gzip.compress(many_orders(9000))[:-99])
    (dumps / "empty").mkdir()
    said = command("validate", "dumps/0.xml.gz", "dumps/a.XML", "none", "dumps/empty", "--threads=1", status=2).stderr
    for part in ("error: dumps/0.xml.gz: ", "none: No such file", "dumps/empty: it has no file"):
        assert part in said
    assert said.endswith("4 files, 1 valid, 0 invalid, 3 unreadable\n")
    assert "-:3:12: error: " in command("validate", "-", input=BAD.decode(), status=1).stderr


def test_convert_fails_whole_or_says_what_it_left_out(command, dumps, tmp_path):
    output, convert = tmp_path / "out.parquet", ("convert", "--record=order", "dumps", "-o", "out.parquet")
    output.write_text("earlier")
    before = set(tmp_path.iterdir())
    assert '3 | <order id="é">' in command(*convert, status=1).stderr
    assert (output.read_text(), set(tmp_path.iterdir())) == ("earlier", before)

    said = command(*convert, "--on-invalid=drop", "--rejects=bad.ndjson", "--skip-unknown", "--file-column=file").stderr
    for part in ("wrote 5 rows from 3 files", "dropped 2 invalid records", "1  new in order"):
        assert part in said
    table = pyarrow.parquet.read_table(output)
    assert table["@id"].to_pylist() == [1, 2, 7, 3, 6]
    assert table["file"].to_pylist()[1:4] == ["dumps/a.XML", "dumps/c.zip/x/d.xml", "dumps/deep/b.xml.gz"]
    rejects = [json.loads(text) for text in (tmp_path / "bad.ndjson").read_text().splitlines()]
    assert [(each["record"], [error["line"] for error in each["errors"]]) for each in rejects] == [({}, [3]), ({}, [4])]


def test_errors_outside_records_are_told_apart(command, tmp_path):
    (tmp_path / "a.xml").write_bytes(feed(order("x", line("1") + line("y")), order("z")))
    words = ("--record=order/line", "a.xml", "-o", "o.arrow", "--on-invalid=keep", "--rejects=r", "--column=id=../@id")
    said = command("convert", *words).stderr
    assert "kept 1 invalid record\nwent on past 2 errors outside the records" in said
    table = pyarrow.ipc.open_file(tmp_path / "o.arrow").read_all()
    assert (table.column_names, table["#errors"].is_null().to_pylist()) == (["id", "#errors"], [True, False])
    records = [json.loads(text)["record"] for text in (tmp_path / "r").read_text().splitlines()]
    assert records == [None, {"price": {}, "count": 1}, None]


def test_many_files_keep_their_order(command, tmp_path):
    for i in range(600):
        (tmp_path / f"{i:03}.xml").write_bytes(feed(f'<order id="{i}" state="{["open", "paid"][i % 2]}"/>'))
    command("convert", "--record=order", ".", "-o", "o.arrow", "--threads=4")
    table = pyarrow.ipc.open_file(tmp_path / "o.arrow").read_all()
    assert (table["@id"].to_pylist(), table["@state"].to_pylist()) == (list(range(600)), ["open", "paid"] * 300)


NOTES = ["=1+1", "+47 1", "-x", "@SUM(1)", "\t=1", " =1", 'a "b", \\c\nd', "é=1"]


def test_csv_keeps_formulas_text(command, tmp_path):
    returned = f"<returned>{line('-2')}</returned>"
    (tmp_path / "a.xml").write_bytes(feed(*(order(-1, f"<note>{note}</note>{line('0')}{returned}") for note in NOTES)))
    for option, notes in [((), ["'" + note for note in NOTES[:6]] + NOTES[6:]), (("--raw-csv",), NOTES)]:
        command("convert", "--record=order", "a.xml", "-o", "o.csv", *option)
        with (tmp_path / "o.csv").open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))
        assert [row["note"] for row in rows] == notes
        assert (rows[0]["@id"], Decimal(rows[0]["returned/line/price/#value"])) == ("-1", -2)
        assert json.loads(rows[0]["line"]) == [{"price": {"@unit": None, "#value": 0}, "count": 1}]


def test_json_lines_are_exact(command, schema, tmp_path):
    content = (
        "<placed>2024-01-02T03:04:05.250+01:00</placed>" + line("1234567890123456789.0123456789") + line(".0000001")
    )
    (tmp_path / "a.xml").write_bytes(feed(*(order(1, f"<note>{note}</note>{content}") for note in NOTES), order(2)))
    command("convert", "--record=order", "a.xml", "-o", "o.ndjson")
    expected = schema.read_arrow(tmp_path / "a.xml", "order").read_all().to_pylist()
    for row in expected[:-1]:
        row["placed"] = "2024-01-02T02:04:05.25Z"
    lines = (tmp_path / "o.ndjson").read_text(encoding="utf-8").splitlines()
    assert [json.loads(text, parse_float=Decimal) for text in lines] == expected


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["-o", "o.xlsx"], 2, "must end in one of"),
        (["-o", "no/o.csv"], 2, "no/o.csv: No such file"),
        (["-o", "o.csv", "--column=nite"], 2, "did you mean note"),
        (["-o", "o.csv", "--on-invalid=drop", "--rejects=a.xml"], 2, "also reads or writes"),
        (["-o", "o.csv", "--on-invalid=drop", "--rejects=o.csv"], 2, "also reads or writes"),
        (["-o", "o.csv", "--type=line/price/#value=int64"], 1, "--type"),
    ],
)
def test_mistakes_write_nothing(command, tmp_path, words, status, message):
    (tmp_path / "a.xml").write_bytes(GOOD)
    assert message in command("convert", "--record=order", "a.xml", *words, status=status).stderr
    assert {file.name for file in tmp_path.iterdir()} == {"a.xml", "feed.xsi"}


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_no_file(command, tmp_path, number):
    words = [sys.executable, "-m", "xscream", "convert", "-s", "feed.xsi", "--record=order", "-", "-o", "o.parquet"]
    with subprocess.Popen(
        words, cwd=tmp_path, stdin=subprocess.PIPE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        while process.poll() is None and not list(tmp_path.glob(".*.tmp")):
            time.sleep(0.05)
        process.stdin.write(many_orders(3000)[:-9])
        process.stdin.flush()
        process.send_signal(number)
        assert process.wait(timeout=60) == 128 + number
    assert [file.name for file in tmp_path.iterdir()] == ["feed.xsi"]


def test_progress_shows_on_a_terminal(command, dumps):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    words = [sys.executable, "-m", "xscream", "validate", "-s", "../feed.xsi", "a.XML"]
    subprocess.run(words, cwd=dumps, stderr=theirs, check=True)
    os.close(theirs)
    shown = b""
    with suppress(OSError), os.fdopen(ours, "rb", buffering=0) as terminal:
        while more := terminal.read(4096):
            shown += more
    assert b"%|" in shown
