"""Programs written as a user would, on real documents, print what Python's own parser finds there."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import pytest

from support.builder import SANITIZED, STRICT, Builder
from support.cases import REAL_GROUPS
from support.generator import Generator
from support.places import PROGRAMS, REAL, needs_shared
from support.processes import Word, run

pytestmark = needs_shared

CAMT = "urn:iso:std:iso:20022:tech:xsd:camt.053.001"
XSI_TYPE = "{http://www.w3.org/2001/XMLSchema-instance}type"


def great_circle(start: Element, end: Element) -> float:
    lat1, lon1, lat2, lon2 = (
        math.radians(float(point.attrib[key])) for point in (start, end) for key in ("lat", "lon")
    )
    chord = math.sin((lat2 - lat1) / 2) ** 2 + math.cos(lat1) * math.cos(lat2) * math.sin((lon2 - lon1) / 2) ** 2
    return 2 * 6371000 * math.asin(math.sqrt(chord))


def segments(roots: list[Element]) -> Iterator[str]:
    for segment in (each for root in roots for each in root.iterfind("{*}trk/{*}trkseg")):
        points = segment.findall("{*}trkpt")
        heights = [point.findtext("{*}ele") for point in points]
        distance = sum(great_circle(*pair) for pair in pairwise(points))
        climb = sum(max(0, float(to) - float(start)) for start, to in pairwise(heights) if start and to)
        yield from (f"pulse {pulse.text}" for pulse in segment.iterfind("{*}trkpt/{*}extensions/*/{*}hr"))
        yield f"{distance:.0f} m, {climb:.0f} m up"


def entries(roots: list[Element]) -> Iterator[tuple[str, Decimal, str]]:
    for entry in (each for root in roots for each in root.iterfind("*/{*}Stmt/{*}Ntry")):
        (amount,) = entry.findall("{*}Amt")
        yield entry.findtext("{*}CdtDbtInd", ""), Decimal(amount.text or ""), amount.attrib["Ccy"]


def rows(roots: list[Element]) -> Iterator[str]:
    return (",".join(map(str, entry)) for entry in entries(roots))


def totals(roots: list[Element]) -> Iterator[str]:
    credit, debit = (sum(amount for way, amount, _ in entries(roots) if way == code) for code in ("CRDT", "DBIT"))
    yield f"credit {credit}, debit {debit}"


def notes(roots: list[Element]) -> Iterator[str]:
    for item in (each for root in roots for each in root.iterfind("part/measure/*[duration]")):
        duration = float(item.findtext("duration", ""))
        pitch = item.findtext("pitch/step", "rest") + item.findtext("pitch/octave", "")
        if item.tag == "backup":
            yield f"back {duration:g}"
        elif item.tag == "note":
            yield f"{pitch} {duration:g}{'' if item.find('chord') is None else ' in a chord'}"


def pins(roots: list[Element]) -> Iterator[str]:
    for mark in (each for root in roots for each in root.iterfind(".//{*}Placemark")):
        for place in mark.findtext("{*}Point/{*}coordinates", "").split()[:1]:
            yield f"{mark.findtext('{*}name', '')} at {place}"


def observations(roots: list[Element]) -> Iterator[str]:
    for value in (each for root in roots for each in root.iterfind(".//{*}section/{*}entry/{*}observation/{*}value")):
        if value.get(XSI_TYPE) in ("PQ", "IVL_PQ") and "value" in value.attrib:
            yield f"{float(value.attrib['value']):g} {value.get('unit', '1')}"
        elif value.get(XSI_TYPE) in ("CD", "CE", "CV", "CS") and "code" in value.attrib:
            yield value.attrib["code"]


@dataclass(frozen=True)
class Example:
    source: str
    name: str
    schemas: tuple[str, ...]
    expected: Callable[[list[Element]], Iterator[str]]
    options: tuple[Word, ...] = ()
    mode: str = "objects"
    more_documents: tuple[Path, ...] = ()

    def documents(self) -> list[Path]:
        groups = [group for group in REAL_GROUPS if group.schemas in self.schemas]
        return [case.instance for group in groups for case in group.cases if case.valid] + list(self.more_documents)


def catalog(family: str) -> tuple[Word, ...]:
    return "--catalog", REAL / family / "catalog.xml"


BOTH_VERSIONS = tuple(f"camt053/schema/camt.053.001.{version}.xsd" for version in ("02", "08"))
PREFIXES = ("--prefix", f"{CAMT}.02=camt02", "--prefix", f"{CAMT}.08=camt08")
EXAMPLES = [
    Example("gpx.c", "gpx", ("gpx11/schema/gpx.xsd",), segments, more_documents=(PROGRAMS / "run.gpx",)),
    Example("camt.c", "camt", BOTH_VERSIONS, rows, PREFIXES),
    Example("camt_events.c", "camt", BOTH_VERSIONS, totals, PREFIXES, mode="sax"),
    Example("musicxml.c", "mx", ("musicxml/schema/musicxml.xsd",), notes, catalog("musicxml")),
    Example("kml.c", "kml", ("kml22/schema/ogckml22.xsd",), pins, catalog("kml22")),
    Example("cda.c", "cda", ("cda/schema/normative/infrastructure/cda/CDA.xsd",), observations),
]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.source)
def test_prints_what_python_finds(generator: Generator, builder: Builder, example: Example) -> None:
    schemas = [REAL / schema for schema in example.schemas]
    parser = generator.parser(*schemas, *example.options, name=example.name, mode=example.mode)
    program = builder.program(SANITIZED, [parser], PROGRAMS / example.source, *STRICT)
    documents = example.documents()
    expected = list(example.expected([ElementTree.parse(document).getroot() for document in documents]))
    assert expected
    assert run(program, *documents).stdout.splitlines() == expected
