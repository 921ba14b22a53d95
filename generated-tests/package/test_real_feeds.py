"""pandas, Polars and DuckDB read our tables of real feeds, with the values that ElementTree finds."""

import io
from dataclasses import dataclass
from datetime import UTC, date, datetime
from decimal import Decimal
from xml.etree import ElementTree

import duckdb
import polars
import pyarrow.parquet
import pytest

from support.places import SHARED, needs_shared


def instant(text):
    read = datetime.fromisoformat(text)
    return read if read.tzinfo else read.replace(tzinfo=UTC)


@dataclass
class Feed:
    schema: str
    documents: str
    record: str
    columns: dict  # from a path to what reads its text; in a list if it repeats


FEEDS = {
    "saft": Feed(
        "saft.xsd",
        "*.xml",
        "Transaction",
        {
            "TransactionID": str,
            "TransactionDate": date.fromisoformat,
            "Period": int,
            "Line/DebitAmount/Amount": [Decimal],
        },
    ),
    "netex": Feed(
        "NeTEx_publication-NoConstraint.xsd",
        "Netex_era*.xml",
        "StopPlace",
        {"@id": str, "@created": instant, "StopPlaceType": str, "Centroid/Location/Longitude": Decimal},
    ),
    "uniprot": Feed(
        "uniprot.xsd",
        "[FHR]*.xml",
        "entry",
        {
            "@dataset": str,
            "@created": date.fromisoformat,
            "accession": [str],
            "sequence/@mass": int,
            "feature/@type": [str],
        },
    ),
    "mediawiki": Feed(
        "export-0.10.xsd",
        "*.xml",
        "page",
        {"title": str, "id": int, "revision/timestamp": [instant], "revision/text/#value": [str]},
    ),
}


def found_by_element_tree(element, path, read):
    *steps, last = path.split("/")
    for step in steps if last[0] in "@#" else [*steps, last]:
        element = [
            child
            for each in (element if isinstance(element, list) else [element])
            for child in each.findall("{*}" + step)
        ]
    holders = element if isinstance(element, list) else [element]
    texts = [holder.get(last[1:]) if last[0] == "@" else holder.text or "" for holder in holders]
    values = [(read[0] if isinstance(read, list) else read)(text) for text in texts if text is not None]
    return values if isinstance(read, list) else next(iter(values), None)


def plain(cell):
    """Each library has a null of its own, and pandas has arrays for lists."""
    if hasattr(cell, "tolist") and getattr(cell, "ndim", 0):
        cell = list(cell)
    if isinstance(cell, list):
        return [item for item in map(plain, cell) if item is not None]
    if type(cell).__name__ == "datetime64":
        return cell.astype("datetime64[us]").item().replace(tzinfo=UTC)
    return None if cell != cell else cell


def at_path(value, steps):
    if isinstance(value, list):
        return [at_path(item, steps) for item in value]
    return at_path(value[steps[0]], steps[1:]) if steps and value is not None else value


@needs_shared
@pytest.mark.one_in(2)
@pytest.mark.parametrize("name", FEEDS)
def test_readers_of_tables_find_the_same_values(load, name):
    feed, folder = FEEDS[name], SHARED / "feeds" / name
    schema, paths = load(folder / "schema" / feed.schema), list(feed.columns)
    documents = sorted((folder / "instances").glob(feed.documents))
    assert documents
    for document in documents:
        records = ElementTree.parse(document).findall(".//{*}" + feed.record)
        expected = [[found_by_element_tree(each, *column) for column in feed.columns.items()] for each in records]
        assert expected

        def read(columns=paths, document=document):
            return schema.read_arrow(document, feed.record, columns)

        for rows in (
            read().read_pandas().to_numpy(dtype=object),
            polars.from_arrow(read().read_all()).rows(),
            duckdb.from_arrow(read()).fetchall(),
        ):
            assert [list(map(plain, row)) for row in rows] == expected

        stored = io.BytesIO()
        pyarrow.parquet.write_table(read(None).read_all(), stored)
        whole = pyarrow.parquet.read_table(stored)
        assert len(whole.to_pandas()) == len(expected)
        tops = sorted({path.split("/")[0] for path in paths})
        for rows in (
            polars.read_parquet(stored.getvalue()).select(tops).to_dicts(),
            duckdb.from_arrow(read(None)).to_arrow_table().select(tops).to_pylist(),
        ):
            assert [[plain(at_path(row, path.split("/"))) for path in paths] for row in rows] == expected
