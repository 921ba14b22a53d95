"""The goals and the tables of the sections about writing, binary XML, references and round trips.

The contenders here read or write different bytes for the same data, so all ratios are of times.
"""

from collections.abc import Iterable, Iterator

from suite.plan import (
    BOUND_WORKLOADS,
    CODECS,
    DOUBLES_READERS,
    DOUBLES_WAYS,
    FORM_READERS,
    GRAPH_NODES,
    GRAPH_READERS,
    SKIPPED_CHILDREN,
    SKIPPERS,
    VECTOR_LENGTHS,
    WORKLOADS,
    WRITERS,
)

from .goals import Finders, Goal
from .markdown import table
from .results import Estimate, Measurement, Section, number
from .tables import Cell, Parts, by_workload, microseconds, speed, title

LARGE = "pretty/16M"
NUMERIC_WORKLOADS = ["track", "mesh", "doubles", "blobs"]  # those that binary XML spares most conversion


def milliseconds(measured: Measurement) -> object:
    return measured.time * 1e3


def megabytes(measured: Measurement) -> object:
    return number(measured.bytes / 1e6)


def size(measured: Measurement) -> object:
    return f"{measured.bytes:,.0f}"


def by_case(unit: str, section: Section, contenders: Iterable[str], cell: Cell) -> str:
    def label(name: str) -> str:
        kind, _, count = name.partition("/")
        return f"{kind}, {int(count):,}" if count else name

    rows = (
        [label(name), *(cell(row[each]) if each in row else "" for each in contenders)] for name, row in section.items()
    )
    return table([unit, *map(title, contenders)], rows)


def writing_goals(section: Section) -> Iterator[Goal]:
    for name in BOUND_WORKLOADS:
        row = section[f"{name}/{LARGE}"]
        yield Goal("Time to write: gSOAP / XML", name, row["write-gsoap"].time / row["write-compact"].time, 3)


def writing(section: Section) -> Iterator[str]:
    for unit, cell in (("ms", milliseconds), ("MB written", megabytes), ("MB/s written", speed)):
        yield by_workload(unit, section, LARGE, list(WRITERS), cell)


def binary_goals(section: Section) -> Iterator[Goal]:
    for name in WORKLOADS:
        text, frames = (section[f"{name}/{LARGE}"][reader] for reader in FORM_READERS)
        yield Goal("Size: binary / compact XML", name, Estimate(frames.bytes / text.bytes), 1, is_ceiling=True)
        if name in NUMERIC_WORKLOADS:
            yield Goal("Time to read: compact XML / binary", name, text.time / frames.time, 1)


def binary(section: Section) -> Iterator[str]:
    for unit, cell in (("MB", megabytes), ("ms to read", milliseconds)):
        yield by_workload(unit, section, LARGE, list(FORM_READERS), cell)


def doubles_goals(section: Section) -> Iterator[Goal]:
    for peer, floor in (("doubles-expat", 100), ("doubles-hdf5", 1)):
        for way in DOUBLES_WAYS:
            if peer in (row := section[way]):
                figure = f"Time for a million doubles ({way}): {title(peer)} / binary"
                yield Goal(figure, None, row[peer].time / row["doubles-binary"].time, floor)


def doubles(section: Section) -> Iterator[str]:
    yield by_case("µs", section, DOUBLES_READERS, microseconds)
    yield by_case("Bytes", {"input": section[DOUBLES_WAYS[0]]}, DOUBLES_READERS, size)


def skipping_goals(section: Section) -> Iterator[Goal]:
    least, *_, most = SKIPPED_CHILDREN
    ratio = section[f"skip/{most}"]["skip-binary"].time / section[f"skip/{least}"]["skip-binary"].time
    yield Goal(f"Time to skip a frame: {most:,} children / {least:,}", None, ratio, 1.5, is_ceiling=True)


def skipping(section: Section) -> Iterator[str]:
    yield by_case("µs", section, SKIPPERS, microseconds)


def references_goals(section: Section) -> Iterator[Goal]:
    least, most = GRAPH_NODES
    ratio = section[f"graph/{most}"]["graph-text"].time / section[f"graph/{least}"]["graph-text"].time
    yield Goal(f"Time to resolve a graph: {most:,} nodes / {least:,}", None, ratio, 15, is_ceiling=True)


def references(section: Section) -> Iterator[str]:
    yield by_case("ms", section, GRAPH_READERS, milliseconds)


def trips_goals(section: Section) -> Iterator[Goal]:
    for operation in ("VV", "REV"):
        time = {name: measured.time for name, measured in section[f"{operation}/{VECTOR_LENGTHS[-1]}"].items()}
        figure = f"Time for {operation} of {VECTOR_LENGTHS[-1]:,} integers"
        yield Goal(f"{figure}: xmlrpc-c / XML", None, time["trip-xmlrpc-c"] / time["trip-xml"], 10)
        ratio = time["trip-packed"] / time["trip-raw"]
        yield Goal(f"{figure}: packed binary / raw sockets", None, ratio, 2, is_ceiling=True)


def trips(section: Section) -> Iterator[str]:
    yield by_case("µs", section, CODECS, microseconds)
    extremes = {name: section[name] for name in ("SS/1", f"VV/{VECTOR_LENGTHS[-1]}")}
    yield by_case("Bytes, both ways", extremes, CODECS, size)


GOALS: Finders = {
    "writing": writing_goals,
    "binary": binary_goals,
    "doubles": doubles_goals,
    "skipping": skipping_goals,
    "references": references_goals,
    "trips": trips_goals,
}
PARTS: Parts = {
    part.__name__: (part.__name__, part) for part in (writing, binary, doubles, skipping, references, trips)
}
