"""Records that are mostly numbers: `track`, `mesh` and `doubles`."""

from __future__ import annotations

import math
from collections.abc import Iterator
from datetime import datetime, timedelta

from .tree import Node, group
from .values import Values


def trimmed(value: float, places: int) -> str:
    return f"{value:.{places}f}".rstrip("0").rstrip(".")


def track_point(v: Values, lat: float, lon: float, clock: datetime) -> Node:
    stamp = clock.isoformat(timespec="milliseconds" if v.odds(0.3) else "seconds")
    return group(
        "pt",
        Node("time", stamp + "Z"),
        v.optional(0.03, "label", lambda: v.name(1, 3)),
        lat=trimmed(lat, v.between(6, 9)),
        lon=trimmed(lon, v.between(6, 9)),
        ele=trimmed(900 + 950 * math.sin(lat * 40) + v.random(), 2),
        speed=trimmed(v.skewed(1, 40_000) / 1000, 3),
        course=v.maybe(0.8, lambda: trimmed(v.uniform(0, 359.9), 1)),
        hdop=v.maybe(0.6, lambda: trimmed(v.skewed(50, 2000) / 100, 2)),
        sats=v.maybe(0.6, lambda: str(v.between(3, 24))),
        fix=v.maybe(0.4, lambda: v.pick(("lost", "flat", "full", "full", "assisted"))),
    )


def track(v: Values) -> Iterator[Node]:
    while True:  # one journey per turn
        lat, lon = v.uniform(-70, 70), v.uniform(-170, 170)
        clock = datetime.fromisoformat(v.day()) + timedelta(seconds=v.between(0, 86_399))
        for _ in range(v.between(50, 2000)):
            lat, lon = lat + v.uniform(-3e-4, 4e-4), lon + v.uniform(-3e-4, 4e-4)
            clock += timedelta(milliseconds=v.between(1000, 9000))
            yield track_point(v, lat, lon, clock)


def mesh(v: Values) -> Iterator[Node]:
    while True:
        x, y = v.between(0, 20_000), v.skewed(1, 10**6) * v.pick((1, 1, 1, -1))
        value = v.uniform(-1, 1) * 10 ** v.between(-2, 4)
        yield Node("node", [Node("x", str(x)), Node("y", str(y)), Node("value", f"{value:.{v.between(6, 15)}g}")])


def doubles(v: Values) -> Iterator[Node]:
    while True:
        exponent = v.between(-300, 300) if v.odds(0.1) else v.between(-3, 6)
        yield Node("d", repr(v.uniform(-1, 1) * 10.0**exponent))
