"""Records of `orders`."""

from __future__ import annotations

from collections.abc import Iterator

from .tree import Node, group
from .values import COUNTRIES, DIGITS, UPPER, Values, money


def order_address(v: Values, name: str) -> Node:
    return group(
        name,
        Node("recipient", v.party()),
        Node("street", f"{v.skewed(1, 9999)} {v.name(1, 3)}"),
        Node("city", v.name(1, 2)),
        v.optional(0.5, "region", v.name),
        Node("postcode", v.chars(DIGITS, 4, 7)),
        country=v.pick(COUNTRIES),
    )


def order_line(v: Values, quantity: int, cents: int) -> Node:
    return group(
        "line",
        Node("product", v.name(1, 5)),
        Node("quantity", str(quantity)),
        Node("price", money(cents)),
        v.optional(0.2, "discount", lambda: str(v.between(1, 60))),
        v.optional(0.4, "due", v.day),
        sku=f"{v.chars(UPPER, 2, 4)}-{v.chars(DIGITS, 3, 6)}",
    )


def orders(v: Values) -> Iterator[Node]:
    while True:
        items = [(v.skewed(1, 200), v.skewed(20, 300_000)) for _ in range(v.skewed(1, 7))]
        yield group(
            "order",
            Node("customer", v.party()),
            v.optional(0.7, "email", lambda: f"{v.pick(v.words)}@{v.pick(v.words)}.example"),
            order_address(v, "delivery"),
            v.maybe(0.3, lambda: order_address(v, "invoice")),
            v.optional(0.3, "note", lambda: v.prose(3, 24)),
            *(order_line(v, *item) for item in items),
            Node("total", money(sum(quantity * cents for quantity, cents in items))),
            id=str(v.skewed(1000, 4_000_000_000)),
            placed=v.day(),
            gift=v.maybe(0.2, lambda: v.pick(("true", "false"))),
        )
