"""Records of `payments`."""

from __future__ import annotations

from collections.abc import Iterator

from .tree import Node, group
from .values import COUNTRIES, DIGITS, UPPER, Values, money

CURRENCIES = ["EUR", "EUR", "EUR", "USD", "USD", "GBP", "CHF", "SEK", "JPY"]
CODES = ["WAGE", "RENT", "TAXS", "LOAN", "GOOD", "SERV", "INSU", "PENS", "DIVD", "FEES", "GIFT", "UTIL"]


def code_choice(v: Values, name: str) -> Node:
    code = v.optional(0.8, "Code", lambda: v.pick(CODES))
    return group(name, code or Node("Custom", v.name(1, 2)))


def other_id(v: Values, name: str = "Other") -> Node:
    return group(
        name,
        Node("Ref", v.reference()),
        v.maybe(0.4, lambda: code_choice(v, "Scheme")),
        v.optional(0.2, "Issuer", v.name),
    )


def amount(v: Values, name: str) -> Node:
    return Node(name, money(v.skewed(100, 10**10)), {"Ccy": v.pick(CURRENCIES)})


def conversion(v: Values) -> Node:
    return group(
        "Converted",
        amount(v, "Source"),
        Node("TargetCcy", v.pick(CURRENCIES)),
        v.optional(0.7, "Rate", lambda: f"{v.uniform(0.1, 9):.{v.between(2, 8)}f}"),
    )


def bank(v: Values, name: str) -> Node:
    if v.odds(0.15):
        return group(name, other_id(v, "Member"))
    tail = v.pick((2, 5))
    return group(name, Node("Bic", v.chars(UPPER, 6, 6) + v.chars(UPPER + DIGITS, tail, tail)))


def account(v: Values) -> Node:
    iban = v.optional(0.85, "Iban", lambda: v.pick(COUNTRIES) + v.chars(DIGITS, 13, 28))
    return group("Acct", group("Key", iban or other_id(v)), v.optional(0.2, "Ccy", lambda: v.pick(CURRENCIES)))


def postal_address(v: Values) -> Node:
    return group(
        "Addr",
        v.optional(0.05, "Dept", lambda: v.name(1, 3)),
        v.optional(0.7, "Street", lambda: v.name(1, 3)),
        v.optional(0.6, "House", lambda: str(v.skewed(1, 999))),
        v.optional(0.05, "Floor", lambda: str(v.skewed(1, 40))),
        v.optional(0.05, "Box", lambda: v.chars(DIGITS, 2, 6)),
        v.optional(0.7, "Zip", lambda: v.chars(DIGITS, 4, 7)),
        v.optional(0.9, "Town", lambda: v.name(1, 2)),
        v.optional(0.1, "District", v.name),
        Node("Ctry", v.pick(COUNTRIES)),
        *(Node("Extra", v.name(1, 4)) for _ in range(v.pick((0, 0, 0, 1, 2)))),
    )


def identity(v: Values) -> Node:
    other = v.maybe(0.6, lambda: other_id(v))
    if v.odds(0.4):
        return group("Ident", group("Person", v.optional(0.7, "Born", v.day), other))
    lei = v.optional(0.7, "Lei", lambda: v.chars(UPPER + DIGITS, 18, 18) + v.chars(DIGITS, 2, 2))
    return group("Ident", group("Org", lei, other))


def side(v: Values, name: str) -> Node:
    party = group(
        "Party",
        Node("Name", v.party()),
        v.maybe(0.6, lambda: postal_address(v)),
        v.maybe(0.3, lambda: identity(v)),
        v.optional(0.1, "Phone", lambda: f"+{v.skewed(1, 999)}-{v.chars(DIGITS, 6, 12)}"),
    )
    return group(name, party, account(v), v.maybe(0.7, lambda: bank(v, "Bank")))


def document(v: Values) -> Node:
    kind = v.pick(("INVOICE", "INVOICE", "CREDIT", "DEBIT", "ORDER", "STATEMENT", "CONTRACT"))
    return group(
        "Doc",
        Node("Type", kind),
        Node("Ref", v.reference()),
        v.optional(0.6, "Issued", v.day),
        v.maybe(0.5, lambda: amount(v, "Owed")),
    )


def memo(v: Values) -> Node:
    if v.odds(0.7):
        return group("Memo", *(Node("Free", v.prose(2, 9)) for _ in range(v.skewed(1, 2))))
    return group("Memo", *(document(v) for _ in range(v.skewed(1, 3))))


def handling(v: Values) -> Node:
    return group(
        "Kind",
        v.optional(0.7, "Urgency", lambda: v.pick(("LOW", "NORMAL", "HIGH", "INSTANT"))),
        v.maybe(0.6, lambda: code_choice(v, "Scheme")),
        v.optional(0.3, "Batched", lambda: v.pick(("true", "false"))),
    )


def uuid(v: Values) -> str:
    return "-".join(v.randbytes(count).hex() for count in (4, 2, 2, 2, 6))


def instant(v: Values) -> str:
    clock = f"{v.between(0, 23):02}:{v.between(0, 59):02}:{v.between(0, 59):02}"
    return f"{v.day()}T{clock}{v.pick(('Z', '+01:00', '-05:00', '.250Z', ''))}"


def payments(v: Values) -> Iterator[Node]:
    while True:
        yield group(
            "Trf",
            group(
                "Ids",
                v.optional(0.5, "OwnRef", v.reference),
                Node("ChainRef", v.reference()),
                v.optional(0.6, "Uuid", lambda: uuid(v)),
            ),
            v.maybe(0.4, lambda: handling(v)),
            group("Amt", amount(v, "Fixed") if v.odds(0.85) else conversion(v)),
            group("When", v.optional(0.7, "Day", v.day) or Node("Instant", instant(v))),
            v.optional(0.6, "Fees", lambda: v.pick(("PAYER", "PAYEE", "SPLIT", "SCHEME"))),
            side(v, "Payer"),
            *(bank(v, "Via") for _ in range(v.pick((0, 0, 0, 0, 1, 2)))),
            side(v, "Payee"),
            v.maybe(0.3, lambda: code_choice(v, "Why")),
            v.maybe(0.8, lambda: memo(v)),
        )
