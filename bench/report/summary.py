"""The few figures that the manual and the README give."""

from collections.abc import Iterable, Sequence

from suite.corpora import TITLES
from suite.plan import WORKLOADS

from .markdown import table
from .results import Estimate, Measurement, Section, geometric_mean, number
from .tables import title

Sections = dict[str, Section]
Row = dict[str, Measurement]


def ratio(rows: Iterable[Row], peer: str, ours: str = "objects") -> Estimate | None:
    """The geometric mean over the documents that both have read."""
    ratios = [row[ours].times_as_fast_as(row[peer]) for row in rows if ours in row and peer in row]
    return geometric_mean(ratios) if ratios else None


def brief(estimate: Estimate | None) -> str:
    return (
        ""
        if estimate is None
        else f"{estimate.value:,.{0 if estimate.value >= 10 else 1 if estimate.value >= 3 else 2}f}"
    )


def grown_rows(sections: Sections) -> Section:
    """NeTEx has a table of its own."""
    return {name: row for name, row in sections.get("grown", {}).items() if "/" not in name and name != "netex"}


def published_rows(sections: Sections, family: str | None = None) -> list[Row]:
    return [row for name, row in sections.get("real", {}).items() if family in (None, name.partition("/")[0])]


def workload_rows(sections: Sections) -> Section:
    section = sections.get("workloads") or sections.get("throughput", {})
    return {name: section[f"{name}/pretty/16M"] for name in WORKLOADS if section}


def families(sections: Sections) -> list[str]:
    names = [*grown_rows(sections), *(name.partition("/")[0] for name in sections.get("real", {}))]
    return list(dict.fromkeys(names))


def filled(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """A table without its empty columns."""
    kept = [index for index in range(len(header)) if any(row[index] for row in rows)]
    return table([header[i] for i in kept], ([row[i] for i in kept] for row in rows)) if rows else "Not measured."


def real_documents(sections: Sections) -> str:
    def cells(large: list[Row], small: list[Row]) -> list[str]:
        speed = geometric_mean([row["objects"].speed for row in large]) if large else None
        ratios = ratio(large, "pugixml"), ratio(large, "pugixml", "tables"), ratio(large, "libxml2-xsd")
        return [*map(brief, (speed, *ratios, ratio(small, "pugixml"), ratio(small, "libxml2-xsd")))]

    grown = grown_rows(sections)
    rows = [
        [TITLES.get(name, name), *cells([grown[name]] if name in grown else [], published_rows(sections, name))]
        for name in families(sections)
    ]
    means = [f"**{cell}**" if cell else "" for cell in cells(list(grown.values()), published_rows(sections))]
    header = ["8 MB: MB/s", "/ pugixml", "tables only / pugixml", "/ libxml2", "As published: / pugixml", "/ libxml2"]
    return filled(["Standard", *header], [*rows, ["**Geometric mean**", *means]] if rows else [])


def constraint_shares(section: Section) -> dict[str, Estimate]:
    return {
        name: row["objects"].times_as_fast_as(section[f"{name}/unconstrained"]["objects"])
        for name, row in section.items()
        if "/" not in name
    }


def span(estimates: Iterable[Estimate | None]) -> str:
    ordered = sorted((each for each in estimates if each), key=lambda each: each.value)
    return f"{brief(ordered[0])} to {brief(ordered[-1])}"


def constraints(sections: Sections) -> str:
    section = sections.get("constraints")
    if not section:
        return ""
    shares = constraint_shares(section)
    return (
        f"NeTEx has over a thousand identity constraints. Its {len(shares)} documents parse at "
        f"{span(section[name]['objects'].speed for name in shares)} MB/s with them, which is\n"
        f"{span(shares.values())} times the speed without them."
    )


def workloads(sections: Sections) -> str:
    rows = [
        [f"`{name}`", *map(brief, (row["objects"].speed, ratio([row], "pugixml"), ratio([row], "libxml2-xsd")))]
        for name, row in workload_rows(sections).items()
    ]
    return filled(["16 MB", "MB/s", "/ pugixml", "/ libxml2"], rows)


def records(sections: Sections) -> str:
    def cells(name: str, row: Row) -> list[str]:
        family, _, record = name.partition("/")
        split = sections.get("threads", {}).get(name)
        shares = ratio([row], "objects", "records"), ratio([row], "records", "records-json")
        gain = ratio([split], "records", "records-2") if split else None
        return [f"{TITLES.get(family, family)}, `{record}`", *map(brief, (row["records"].speed, *shares, gain))]

    header = ["Record", "MB/s", "/ a whole parse", "With JSON / without", "Two threads / one"]
    return filled(header, [cells(name, row) for name, row in sections.get("records", {}).items()])


def whole_threads(sections: Sections) -> str:
    gains = [ratio([row], "objects", "objects-2") for row in sections.get("scaling", {}).values()]
    return (
        f"Without records, two threads are {span(gains)} times as fast as one on the workloads." if any(gains) else ""
    )


def peer_wins(sections: Sections) -> str:
    def line(label: str, ratios: dict[str, Estimate | None]) -> str:
        losses = [f"{name} ({number(1 / each.value)})" for name, each in ratios.items() if each and each.value < 1]
        return f"- {label}: {', '.join(losses)}.\n" if losses else ""

    large = {TITLES.get(name, name): row for name, row in sections.get("grown", {}).items() if "/" not in name}
    small = {TITLES.get(name, name): published_rows(sections, name) for name in families(sections)}
    lines = [
        line(f"{title(peer)} on {label}", {name: ratio(rows, peer) for name, rows in documents.items()})
        for peer in ("pugixml", "libxml2-xsd")
        for label, documents in (
            ("8 MB", {name: [row] for name, row in large.items()}),
            ("documents as published", small),
            ("the workloads", {f"`{name}`": [row] for name, row in workload_rows(sections).items()}),
        )
    ]
    return "".join(lines).strip() or "None does on the documents above."


def headline(sections: Sections) -> str:
    large, small, own = grown_rows(sections).values(), published_rows(sections), workload_rows(sections).values()
    lines = []
    if large:
        lines.append(
            f"- On 8 MB of each of {len(large)} real standards: **{brief(ratio(large, 'pugixml'))} times as fast as "
            f"pugixml** builds an unchecked tree of strings\n  ({span(ratio([row], 'pugixml') for row in large)}), "
            f"and {brief(ratio(large, 'libxml2-xsd'))} times libxml2 with XSD."
        )
    if small:
        lines.append(
            f"- On real documents as published, most under 50 KB: {brief(ratio(small, 'pugixml'))} times pugixml, and "
            f"{brief(ratio(small, 'libxml2-xsd'))} times libxml2 with XSD."
        )
    if own:
        lines.append(
            f"- On seven workloads of our own: {span(row['objects'].speed for row in own)} MB/s, which is "
            f"{span(ratio([row], 'pugixml') for row in own)} times pugixml."
        )
    return "\n".join(lines)


SECTIONS = ["grown", "real", "constraints", "workloads", "records", "threads", "scaling"]
PARTS = {
    "headline": headline,
    "real-documents": real_documents,
    "constraints": constraints,
    "workloads": workloads,
    "records": records,
    "threads": whole_threads,
    "peer-wins": peer_wins,
}
