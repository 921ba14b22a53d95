"""Documents of public standards. They are no part of this project, so there may be none."""

import csv
import hashlib
import re
import runpy
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from itertools import groupby
from pathlib import Path

from .documents import Document, cached
from .places import FEEDS, GROW, REAL, call

NETEX = FEEDS / "netex"
TITLES = {
    "pain001": "ISO 20022 pain.001",
    "camt053": "ISO 20022 camt.053",
    "ubl21": "UBL",
    "cii": "CII",
    "gpx11": "GPX",
    "kml22": "KML",
    "saml2": "SAML",
    "mzml": "mzML",
    "cda": "HL7 CDA",
    "xlsx": "SpreadsheetML",
    "musicxml": "MusicXML",
    "svd": "CMSIS-SVD",
    "mediawiki": "MediaWiki",
    "saft": "SAF-T",
    "uniprot": "UniProt",
    "netex": "NeTEx",
}


def parser_name(family: str, schemas: Iterable[Path]) -> str:
    """Documents with the same schemas share their parsers."""
    names = " ".join(f"{schema.parent.name}/{schema.name}" for schema in schemas)
    return f"{family}_{hashlib.sha256(names.encode()).hexdigest()[:4]}"


def batch(name: str, files: list[Path]) -> Callable[[], Path]:
    return cached(REAL / "cases.tsv", name, lambda path: path.write_bytes(b"\0".join(map(Path.read_bytes, files))))


@cache
def published() -> list[Document]:
    """One for each schema, which holds all its valid documents."""
    if not (REAL / "cases.tsv").exists():
        return []
    with (REAL / "cases.tsv").open(newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    twins = {row["twin"]: REAL / row["instance"] for row in rows if row["id"].endswith("--attr")}

    def document(own: list[dict[str, str]]) -> Document:
        family = own[0]["id"].partition("/")[0]
        schemas = tuple(REAL / schema for schema in own[0]["schemas"].split())
        parser = parser_name(family, schemas)
        valid = batch(parser, [REAL / row["instance"] for row in own])
        invalid = [twins[row["id"]] for row in own if row["id"] in twins]
        spoiled = batch(f"{parser}_spoil", invalid) if invalid else None
        catalog = REAL / own[0]["catalog"] if own[0]["catalog"] else None
        return Document(f"{family}/{schemas[-1].stem}", parser, schemas, valid, spoiled, catalog)

    valid_rows = sorted((row for row in rows if row["expected"] == "valid"), key=lambda row: row["schemas"])
    return [document(list(own)) for _, own in groupby(valid_rows, lambda row: row["schemas"])]


@cache
def families() -> dict[str, Path]:
    """The schema of each that can be grown."""
    known = runpy.run_path(str(GROW))["FAMILIES"] if GROW.exists() else {}
    schemas = (
        (name, corpus / name / "schema" / family.schema) for name, family in known.items() for corpus in (REAL, FEEDS)
    )
    return {name: schema for name, schema in schemas if schema.exists()}


@cache
def grown(family: str, size: str) -> Document:
    schemas = (families()[family],)
    parser = parser_name(family, schemas)
    valid = cached(GROW, f"{family}_{size}", lambda path: call(GROW, family, "--size", size, "-o", path))
    for alike in published():
        if alike.parser == parser:
            return replace(alike, name=family, valid=valid)
    return Document(family, parser, schemas, valid, None)


@cache
def with_crlf_and_tabs(family: str, size: str) -> Document:
    """Only the white space between tags changes: each line ends in CR LF, and a tab stands for two spaces."""
    document = grown(family, size)

    def indent(space: re.Match[bytes]) -> bytes:
        return re.sub(rb"\r?\n", b"\r\n", space[0]).replace(b"  ", b"\t")

    def write(path: Path) -> None:
        call(GROW, family, "--size", size, "-o", path)
        path.write_bytes(re.sub(rb">\s+<", indent, path.read_bytes()))

    return replace(document, name=f"{family}/crlf", valid=cached(GROW, f"{family}_{size}_crlf", write))


def netex(schema_name: str, suffix: str = "") -> list[Document]:
    schemas = (NETEX / "schema" / schema_name,)
    files = sorted(NETEX.glob("instances/*.xml"))
    return [Document(file.stem + suffix, parser_name("netex", schemas), schemas, file.resolve, None) for file in files]
