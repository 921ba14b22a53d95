"""The project's goals for speed and memory, each beside what was measured."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from suite.plan import CONTENDERS, MODES, SPLIT_WORKLOADS, WORKLOADS

from . import summary
from .markdown import table
from .results import Estimate, Section, geometric_mean

AGAINST_PUGIXML = {"orders": 2.5, "mesh": 2.5, "payments": 2.2, "articles": 2, "blobs": 2, "track": 1.6, "doubles": 1.1}
AGAINST_LIBXML2 = {"orders": 23, "mesh": 21, "payments": 25, "articles": 14, "blobs": 26, "track": 18, "doubles": 8}


@dataclass(frozen=True)
class Goal:
    figure: str
    workload: str | None
    measured: Estimate
    limit: float
    is_ceiling: bool = False

    @property
    def met(self) -> bool:
        return self.measured.value <= self.limit if self.is_ceiling else self.measured.value >= self.limit

    @property
    def bound(self) -> str:
        return f"{'≤' if self.is_ceiling else '≥'} {self.limit:.3g}"

    @property
    def verdict(self) -> str:
        close = abs(self.measured.value - self.limit) < self.measured.value * self.measured.error
        return ("met" if self.met else "**missed**") + ("†" if close else "")


def throughput(section: Section) -> Iterator[Goal]:
    for name in WORKLOADS:
        pretty = section[f"{name}/pretty/16M"]
        objects = pretty["objects"]
        floors = [
            ("tables", "objects", 0.5),
            ("noapi", "objects", 1),
            ("sax", "objects", 0.7),
            *((f"{mode}-fed", mode, 0.8) for mode in MODES),
        ]
        for one, other, floor in floors:
            figure = f"Speed: {CONTENDERS[one].title} / {CONTENDERS[other].title}"
            yield Goal(figure, name, pretty[one].times_as_fast_as(pretty[other]), floor)
        awkward = section[f"{name}/awkward/16M"]
        yield Goal("Speed on awkward: objects / Expat", name, awkward["objects"].times_as_fast_as(awkward["expat"]), 3)
        for style in ("compact", "prefixed"):
            styled = section[f"{name}/{style}/16M"]["objects"]
            ratio = styled.time / objects.time * (objects.elements / styled.elements)
            yield Goal(f"Time per element: {style} / pretty", name, ratio, 1.15, is_ceiling=True)
        yield Goal("Size: structs / input", name, Estimate(objects.structs / objects.bytes), 1, is_ceiling=True)

    pretty_rows = [section[f"{name}/pretty/16M"] for name in WORKLOADS]
    share = geometric_mean([Estimate(row["objects"].structs / row["pugixml"].peak) for row in pretty_rows])
    yield Goal("Size: structs / pugixml's peak heap, geometric mean", None, share, 1 / 3, is_ceiling=True)
    orders = section["orders/pretty/16M"]
    yield Goal("Speed on orders: --any / pugixml", None, orders["any"].times_as_fast_as(orders["pugixml"]), 1)


def messages(section: Section) -> Iterator[Goal]:
    objects, pugixml = (section["orders/pretty/1K"][name] for name in ("objects", "pugixml"))
    yield Goal("Speed on orders of 1 KB: objects / pugixml", None, objects.times_as_fast_as(pugixml), 1)
    yield Goal("Calls of malloc for an order of 1 KB, warm", None, Estimate(objects.allocations), 0, is_ceiling=True)


def scaling(section: Section) -> Iterator[Goal]:
    for name in WORKLOADS:
        row, tenth = section[f"{name}/pretty/64M"], section[f"{name}/pretty/6.4M"]["objects"]
        yield Goal("Time: 64 MB / 6.4 MB", name, row["objects"].time / tenth.time, 12, is_ceiling=True)
        yield Goal("Peak heap: 64 MB / 6.4 MB", name, Estimate(row["objects"].peak / tenth.peak), 12, is_ceiling=True)
        for mode, floor in (("noapi", 1.7), ("objects", 1.5)) if name in SPLIT_WORKLOADS else ():
            yield Goal(
                f"Speed on 64 MB: {mode}, 2 threads / 1", name, row[f"{mode}-2"].times_as_fast_as(row[mode]), floor
            )


def process(section: Section) -> Iterator[Goal]:
    row = section["orders/pretty/64M"]
    ratio = row["objects"].times_as_fast_as(row["pugixml"])
    yield Goal("Speed of the whole process on 64 MB of orders: checker / pugixml", None, ratio, 4)


def keys(section: Section) -> Iterator[Goal]:
    ratio = section["keys/1000000"]["noapi"].time / section["keys/100000"]["noapi"].time
    yield Goal("Time: a million keys and references / a hundred thousand", None, ratio, 13, is_ceiling=True)


def real(section: Section) -> Iterator[Goal]:
    for peer, floor in (("libxml2-xsd", 8), ("pugixml", 1.1)):
        ratio = geometric_mean([row["objects"].times_as_fast_as(row[peer]) for row in section.values()])
        figure = f"Speed on real documents as published: objects / {CONTENDERS[peer].title}, geometric mean"
        yield Goal(figure, None, ratio, floor)


def grown(section: Section) -> Iterator[Goal]:
    rows = summary.grown_rows({"grown": section})
    ratios = {name: row["objects"].times_as_fast_as(row["pugixml"]) for name, row in rows.items()}
    tables = geometric_mean([row["tables"].times_as_fast_as(row["pugixml"]) for row in rows.values()])
    least = min(ratios, key=lambda name: ratios[name].value)
    figure = "Speed on 8 MB of each standard"
    yield Goal(f"{figure}: objects / pugixml, geometric mean", None, geometric_mean(list(ratios.values())), 1.7)
    yield Goal(f"{figure}: objects / pugixml, least ({least})", None, ratios[least], 0.9)
    yield Goal(f"{figure}: tables only / pugixml, geometric mean", None, tables, 1.4)
    costs = {name: section[f"{name}/crlf"]["objects"].time / row["objects"].time for name, row in rows.items()}
    most = max(costs, key=lambda name: costs[name].value)
    for label, cost in (("geometric mean", geometric_mean(list(costs.values()))), (f"most ({most})", costs[most])):
        yield Goal(f"Time with CR LF and tabs / as grown, {label}", None, cost, 1.1, is_ceiling=True)


def constraints(section: Section) -> Iterator[Goal]:
    for name, share in summary.constraint_shares(section).items():
        yield Goal(f"Speed on {name}: with constraints / without", None, share, 0.5)


def records(section: Section) -> Iterator[Goal]:
    for name, row in section.items():
        yield Goal(f"Speed on {name}: records / whole", None, row["records"].times_as_fast_as(row["objects"]), 0.8)
        yield Goal(
            f"Speed on {name}: JSON / records", None, row["records-json"].times_as_fast_as(row["records"]), 1 / 3
        )


def threads(section: Section) -> Iterator[Goal]:
    for name, row in section.items():
        gain = row["records-2"].times_as_fast_as(row["records"])
        yield Goal(f"Speed on 100 MB of {name}: 2 threads / 1", None, gain, 1.5)


def workloads(section: Section) -> Iterator[Goal]:
    for name in WORKLOADS:
        row = section[f"{name}/pretty/16M"]
        for peer, floors in (("pugixml", AGAINST_PUGIXML), ("libxml2-xsd", AGAINST_LIBXML2)):
            ratio = row["objects"].times_as_fast_as(row[peer])
            yield Goal(f"Speed: objects / {CONTENDERS[peer].title}", name, ratio, floors[name])


def features(section: Section) -> Iterator[Goal]:
    for one, other, ceiling in (("list", "elements", 1), ("lists", "elements", 1), ("all", "sequence", 1.25)):
        ratio = section[one]["objects"].time / section[other]["objects"].time
        yield Goal(f"Time for the same data: {one} / {other}", None, ratio, ceiling, is_ceiling=True)


Finders = dict[str, Callable[[Section], Iterator[Goal]]]  # by section

GOALS: Finders = {
    find.__name__: find
    for find in (
        grown,
        real,
        constraints,
        keys,
        records,
        threads,
        workloads,
        features,
        throughput,
        messages,
        scaling,
        process,
    )
}


def row_of(figure: str, goals: list[Goal]) -> list[str]:
    """A bound that all workloads share gets a column, and others stand in their cells."""
    shared = len({goal.bound for goal in goals}) == 1
    cells = {goal.workload: f"{goal.measured} {'' if shared else f'({goal.bound}) '}{goal.verdict}" for goal in goals}
    return [figure, goals[0].bound if shared else "in each cell", *(cells.get(name, "") for name in WORKLOADS)]


def report(sections: dict[str, Section], finders: Finders) -> str:
    goals = [goal for name, find in finders.items() if name in sections for goal in find(sections[name])]
    figures = dict.fromkeys(goal.figure for goal in goals if goal.workload)
    rows = (row_of(figure, [goal for goal in goals if goal.figure == figure]) for figure in figures)
    others = ([goal.figure, goal.bound, goal.measured, goal.verdict] for goal in goals if not goal.workload)
    count = f"{sum(goal.met for goal in goals)} of {len(goals)} are met."
    if absent := [name for name in finders if name not in sections]:
        count += f" Those of these sections were not measured: {', '.join(absent)}."
    tables = table(["Figure", "Goal", *WORKLOADS], rows, 2), table(["Figure", "Goal", "Measured", ""], others, 2)
    return "\n\n".join([count, *tables])
