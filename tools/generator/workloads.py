"""Each workload's root and records, and the ways to spoil them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from .bulk import articles, blobs
from .numeric import doubles, mesh, track
from .orders import orders
from .payments import payments
from .tree import Node, descendants
from .values import Dice, Values


@dataclass
class Workload:
    root: str
    records: Callable[[Values], Iterator[Node]]
    faults: list[tuple[str, str]]  # element or @attribute name, and a value it must not take


WORKLOADS = {
    "orders": Workload(
        "orders",
        orders,
        [
            ("quantity", "1000"),
            ("price", "12.345"),
            ("total", "-0.01"),
            ("@sku", "AB-12"),
            ("@placed", "2023-02-29"),
            ("@id", "4294967296"),
            ("customer", "x" * 121),
        ],
    ),
    "payments": Workload(
        "Payments",
        payments,
        [
            ("ChainRef", "R" * 36),
            ("Iban", "D123456789012345"),
            ("Bic", "ABCDEF123"),
            ("Fixed", "1.234567"),
            ("@Ccy", "eur"),
            ("Fees", "PAYEX"),
            ("Day", "2024-04-31"),
        ],
    ),
    "track": Workload(
        "track",
        track,
        [
            ("@lat", "90.0000001"),
            ("@lon", "180"),
            ("@ele", "1e3"),
            ("@sats", "256"),
            ("@fix", "fell"),
            ("time", "2024-05-01T12:60:00Z"),
        ],
    ),
    "mesh": Workload("mesh", mesh, [("x", "2147483648"), ("y", "1.5"), ("value", "1.2.3")]),
    "doubles": Workload("doubles", doubles, [("d", "0.12345678x9"), ("d", "1,5"), ("d", "--1")]),
    "articles": Workload(
        "articles", articles, [("year", "19x7"), ("volume", "0"), ("pages", "12-"), ("@key", "two words")]
    ),
    "blobs": Workload("blobs", blobs, [("data", "QUJDR"), ("data", "QU=JREVG"), ("digest", "00ff")]),
}


def spoil(record: Node, faults: list[tuple[str, str]], dice: Dice) -> None:
    """Replace one value of the record with an invalid one."""
    node, name, value = dice.pick(
        [
            (node, name, value)
            for node in descendants(record)
            for name, value in faults
            if name == node.name or (name[0] == "@" and name[1:] in node.attrs)
        ]
    )
    if name[0] == "@":
        node.attrs[name[1:]] = value
    else:
        node.body = value
