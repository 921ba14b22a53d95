"""The tables of each section."""

import statistics
from collections.abc import Callable, Iterator, Sequence

from suite.plan import (
    CONTENDERS,
    FED,
    IN_ALL_STYLES,
    MODES,
    ON_GROWN,
    ON_PROBES,
    ON_REAL,
    ON_RECORDS,
    OURS,
    PEERS,
    STYLES,
    WORKLOADS,
)

from .markdown import table
from .results import SIGNIFICANCE, Measurement, Section, number

Cell = Callable[[Measurement], object]

# Medians from the slides of "XML Screamer", by Kostoulas and others. The last is that of their table of tests.
SCREAMER = {
    ("sax", "expat"): 1.9,
    ("sax", "xerces"): 3.8,
    ("sax", "xerces-xsd"): 5.5,
    ("objects", "expat"): 2.9,
    ("objects", "xerces"): 5.9,
    ("objects", "xerces-xsd"): 11.6,
    ("sax", "any"): 1.5,
}


def title(contender: str) -> str:
    return CONTENDERS[contender].title


def speed(measured: Measurement) -> object:
    return measured.speed


def microseconds(measured: Measurement) -> object:
    return measured.time * 1e6


def by_workload(unit: str, section: Section, variety: str, contenders: Sequence[str], cell: Cell) -> str:
    """A column for each workload, and a row for each contender that ran."""
    columns = [section[f"{name}/{variety}"] for name in WORKLOADS]
    ran = [name for name in contenders if any(name in column for column in columns)]
    rows = ([title(name), *(cell(column[name]) if name in column else "" for column in columns)] for name in ran)
    return table([unit, *WORKLOADS], rows)


def by_document(unit: str, section: Section, contenders: Sequence[str], cell: Cell) -> str:
    def cells(row: dict[str, Measurement]) -> list[object]:
        size = next(iter(row.values())).bytes
        return [f"{size:,.0f}", *(cell(row[name]) if name in row else "" for name in contenders)]

    return table([unit, "Bytes", *map(title, contenders)], ([name, *cells(row)] for name, row in section.items()))


def styles(section: Section, size: str) -> str:
    rows = (
        [f"{style}: {title(contender)}", *(section[f"{name}/{style}/{size}"][contender].speed for name in WORKLOADS)]
        for style in STYLES[1:]
        for contender in IN_ALL_STYLES
    )
    return table([f"MB/s, {size}", *WORKLOADS], rows)


def heap(section: Section, size: str, unit: str, unit_size: int) -> Iterator[str]:
    contenders = [name for name in OURS + PEERS if name != "scan"]
    variety = f"pretty/{size}"
    yield by_workload(
        f"Peak heap in {unit}, {size}", section, variety, contenders, lambda m: number(m.peak / unit_size)
    )
    yield by_workload(f"Allocations when warm, {size}", section, variety, contenders, lambda m: number(m.allocations))


def throughput(section: Section) -> Iterator[str]:
    yield "![Speed on 16 MB of each workload](charts/throughput.svg)"
    yield by_workload("MB/s, 16M pretty", section, "pretty/16M", OURS + FED + PEERS, speed)
    yield styles(section, "16M")
    yield by_workload("Structs in MB, 16M", section, "pretty/16M", ["objects"], lambda m: number(m.structs / 1e6))
    yield from heap(section, "16M", "MB", 10**6)


def messages(section: Section) -> Iterator[str]:
    yield "![Speed on orders of 1 KB](charts/messages.svg)"
    for size in ("1K", "64K"):
        yield by_workload(f"MB/s, {size} pretty", section, f"pretty/{size}", OURS + PEERS, speed)
        yield styles(section, size)
    yield from heap(section, "1K", "KB", 10**3)


def scaling(section: Section) -> Iterator[str]:
    yield by_workload("MB/s, 6.4M pretty", section, "pretty/6.4M", MODES, speed)
    yield by_workload("MB/s, 64M pretty", section, "pretty/64M", ["noapi", "noapi-2", "objects", "objects-2"], speed)


def process(section: Section) -> Iterator[str]:
    row = section["orders/pretty/64M"]
    programs = {"checker, objects": row["objects"], "pugixml": row["pugixml"]}
    rows = ([name, measured.time * 1e3, number(measured.peak / 1e6)] for name, measured in programs.items())
    yield table(["Program", "ms", "Peak resident MB"], rows)


def keys(section: Section) -> Iterator[str]:
    counts = {int(name.removeprefix("keys/")): row["noapi"] for name, row in section.items()}
    rows = ([f"{count:,}", measured.time * 1e3, number(measured.peak / 1e6)] for count, measured in counts.items())
    yield table(["Keys, and as many references", "ms", "Peak heap in MB"], rows)


def probes(section: Section) -> Iterator[str]:
    yield "![Time for each item of an array](charts/arrays.svg)"
    yield by_document("µs", section, ON_PROBES, microseconds)


def speeds(contenders: Sequence[str]) -> Callable[[Section], Iterator[str]]:
    return lambda section: iter([by_document("MB/s", section, contenders, speed)])


def features(section: Section) -> Iterator[str]:
    yield by_document("µs", section, ["objects", "pugixml"], microseconds)


def screamer(section: Section) -> Iterator[str]:
    def ours(one: str, other: str) -> Iterator[str]:
        for size in ("1K", "64K"):
            rows = (section[f"{name}/pretty/{size}"] for name in WORKLOADS)
            yield number(statistics.median(row[one].times_as_fast_as(row[other]).value for row in rows))

    rows = ([f"{title(one)} / {title(other)}", theirs, *ours(one, other)] for (one, other), theirs in SCREAMER.items())
    yield table(["Times as fast, median", "XML Screamer", "xscream, 1K", "xscream, 64K"], rows)


def losses(sections: dict[str, Section], ours: str, peer: str) -> Iterator[str]:
    for name, section in sections.items():
        for document, row in section.items():
            if ours in row and peer in row and (ratio := row[peer].times_as_fast_as(row[ours]).value) > 1:
                doubtful = row[peer].p_value(row[ours]) >= SIGNIFICANCE
                yield f"{document}{' as a process' if name == 'process' else ''} ({ratio:.2f}{'†' if doubtful else ''})"


def peer_wins(sections: dict[str, Section]) -> str:
    pairs = [(ours, peer) for ours in OURS for peer in PEERS if peer != "scan"]
    found = {pair: "; ".join(losses(sections, *pair)) for pair in pairs}
    items = [f"- **{title(peer)} over `{title(ours)}`:** {cases}." for (ours, peer), cases in found.items() if cases]
    return "\n".join(items) or "None."


def circumstances(runs: dict[str, dict[str, str]]) -> str:
    texts: dict[str, list[str]] = {}
    for name, run in runs.items():
        text = "{trials} trials on {date}, at commit {commit}. {machine}. {compiler}. {libraries}.".format_map(run)
        texts.setdefault(text, []).append(f"`{name}`")
    return "\n".join(f"- {', '.join(names)}: {text}" for text, names in texts.items())


# For each marked part of a page, the section that it draws on and its blocks.
Parts = dict[str, tuple[str, Callable[[Section], Iterator[str]]]]

PARTS: Parts = {
    "grown": ("grown", speeds(ON_GROWN)),
    "real": ("real", speeds(ON_REAL)),
    "constraints": ("constraints", speeds(["objects", "pugixml"])),
    "records": ("records", speeds(ON_RECORDS)),
    "threads": ("threads", speeds(["records", "records-2"])),
    "workloads": ("workloads", speeds(ON_REAL)),
    **{
        part.__name__: (part.__name__, part)
        for part in (features, throughput, messages, scaling, process, keys, probes)
    },
    "screamer": ("messages", screamer),
}
