"""Times the package against its peers, after checking that they agree. It runs where bench/tables has installed it."""

import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable
from itertools import islice
from statistics import geometric_mean

import xscream
from report.markdown import table

from .peers import lxml_elements, lxml_schema, lxml_validate, recipe_from, xml2arrow_parser
from .plan import FEEDS, Feed

TRIALS = 3
LEARNED_RECORDS = 2000
OBJECTS_REPEATS = 3

# Ours, its peer, and the least ratio that is wanted.
PAIRS = [
    ("`validate`", "lxml with `XMLSchema`", 20),
    ("`records`", "lxml's `iterparse`, validating", 4),
    ("`read_arrow`, three columns", "xml2arrow", 3),
    ("`read_arrow`, whole records", "generated C, `objects`", 0.4),
]


def seconds(work: Callable[[], object], trials: int = TRIALS) -> float:
    times = []
    for _ in range(trials):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def drain(items: Iterable[object]) -> None:
    deque(items, maxlen=0)


def require(holds: bool, claim: str) -> None:
    if not holds:
        sys.exit(f"a wrong answer: it is not true that {claim}")


def measure(feed: Feed) -> list[tuple[float, float]]:
    """Megabytes a second, in the order of PAIRS."""
    document, columns = feed.file(".xml"), {path: path for path in feed.columns}
    ours, theirs, arrow_peer = xscream.Schema.load(feed.file(".xsi")), lxml_schema(feed), xml2arrow_parser(feed)

    def records() -> Iterable[object]:
        return ours.records(document, feed.record, threads=1)

    recipe = recipe_from(lxml_elements(theirs, feed), islice(records(), LEARNED_RECORDS))
    pairs = zip(islice(records(), 2 * LEARNED_RECORDS), map(recipe.make, lxml_elements(theirs, feed)), strict=False)
    require(all(a == b for a, b in pairs), f"lxml builds our dicts of {feed.name}")
    peer_rows = arrow_peer.parse(document)["records"].select(list(columns)).to_pylist()
    rows = ours.read_arrow(document, feed.record, columns).read_all().to_pylist()
    require(rows == [row for row in peer_rows if any(row.values())], f"xml2arrow gives our rows of {feed.name}")
    del rows, peer_rows

    checker = [str(feed.file("") / "check"), "--repeat", str(OBJECTS_REPEATS), str(document)]
    times = [
        (seconds(lambda: ours.validate(document, threads=1)), seconds(lambda: lxml_validate(theirs, feed), 2)),
        (seconds(lambda: drain(records())), seconds(lambda: drain(map(recipe.make, lxml_elements(theirs, feed))), 1)),
        (
            seconds(lambda: drain(ours.read_arrow(document, feed.record, columns, threads=1))),
            seconds(lambda: arrow_peer.parse(document)),
        ),
        (
            seconds(lambda: drain(ours.read_arrow(document, feed.record, threads=1))),
            seconds(lambda: subprocess.run(checker, check=True)) / OBJECTS_REPEATS,
        ),
    ]
    megabytes = document.stat().st_size / 1e6
    return [(megabytes / own, megabytes / peer) for own, peer in times]


def main() -> None:
    speeds = [measure(feed) for feed in FEEDS]
    rows = []
    for (call, peer, goal), pairs in zip(PAIRS, zip(*speeds, strict=True), strict=True):
        mean = geometric_mean(own / other for own, other in pairs)
        verdict = f"{goal}: {'met' if mean >= goal else 'missed'}"
        rows.append([call, peer, *(f"{own:,.0f} / {other:,.0f}" for own, other in pairs), f"{mean:.2f}", verdict])
    print(table(["Ours", "Peer", *(f"`{feed.name}`" for feed in FEEDS), "Ratio", "Goal"], rows))


if __name__ == "__main__":
    main()
