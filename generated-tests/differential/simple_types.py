"""Random restrictions, lists and unions."""

import re
from dataclasses import replace

from . import primitives
from .dice import Dice
from .model import XSD, Preset, SimpleType
from .patterns import pattern

# These are valid only together with something else in the document or the schema.
CONTEXTUAL = {"ID", "IDREF", "IDREFS", "ENTITY", "ENTITIES", "NOTATION"}
_PLAIN = [name for name in primitives.ALL if name not in {*CONTEXTUAL, *primitives.LISTS, "anySimpleType"}]
_COMMON = ["string", "string", "token", "int", "decimal", "double", "boolean", "date", "dateTime"]

# These mean the same to Python and to XML Schema on the values that they meet.
_FILTERS = (r".{1,6}", r"[^0].*", r".*[0-9]", r"[^\-]*", r"[^Z+]+", r"[a-z0-9 ]+")


def atomic(dice: Dice) -> SimpleType:
    kind = primitives.builtin(dice, dice.choice(_COMMON if dice.chance(0.4) else _PLAIN))
    for _ in range(dice.choice((0, 0, 1, 1, 2))):
        kind = restrict(dice, kind)
    return kind


def simple_type(dice: Dice) -> SimpleType:
    if dice.chance(0.75):
        return atomic(dice)
    if dice.chance(0.5):
        kind = _list(dice)
    else:
        kind = _union([_list(dice) if dice.chance(0.15) else _member(dice) for _ in range(dice.randint(2, 3))])
    return restrict(dice, kind) if dice.chance(0.4) else kind


def _member(dice: Dice) -> SimpleType:
    """An anyURI member would be offered the other members' values, which may or may not be URIs."""
    while (kind := atomic(dice)).builtin == "anyURI":
        pass
    return kind


def _list(dice: Dice) -> SimpleType:
    while True:
        item = _union([_member(dice), _member(dice)]) if dice.chance(0.2) else _member(dice)
        if words := [value for value in item.good if value.split() == [value]]:
            return primitives.list_of(dice, replace(item, good=words))


def _union(members: list[SimpleType]) -> SimpleType:
    good = [value for member in members for value in member.good]
    doubtful = [value for member in members for value in member.doubtful]
    return SimpleType(None, "union", good, doubtful, parts=members)


def preset(dice: Dice, kind: SimpleType, on_element: bool) -> Preset | None:
    """Gives a default or fixed value, where Xerces-J can judge one.

    It fills in a canonical spelling that shifts zoned dates and can select another member of a union, and resolves an
    element's QName with the document's prefixes. Structures 3.2.4 and 3.3.4 supply the value itself.
    """
    names = kind.builtins()
    if names & (CONTEXTUAL | {"union", "anySimpleType"}) or (on_element and "QName" in names):
        return None
    if "duration" in names and _has_pattern(kind):  # it checks a canonical spelling, which XSD 1.0 does not define
        return None
    value = dice.choice(kind.good)
    if names & primitives.DATES and any(map(primitives.ZONE.search, value.split())):
        return None
    return Preset(dice.choice(("default", "default", "fixed")), value)


def restrict(dice: Dice, base: SimpleType) -> SimpleType:
    """Adds one kind of facet, and moves the values that it excludes among the doubtful ones."""
    steps = [_filter] if base.builtin != "union" else []
    if base.builtin != "boolean":
        steps.append(_enumerate)
    if base.builtin in primitives.ORDERED:
        steps += [_bound] * 3
    if base.builtin in primitives.DECIMALS:
        steps.append(_limit_digits)
    if base.builtin in primitives.MEASURED and not _has_facet(base, "length", "minLength", "maxLength"):
        steps += [_limit_length] * 2
    if base.builtin in primitives.TEXTS and base.name and base.name.namespace == XSD:
        steps += [_match, _match, _match, _collapse]
    kind = SimpleType(None, base.builtin, base.good, list(base.doubtful), base, parts=base.parts)
    dice.choice(steps)(dice, kind)
    kind.doubtful += [value for value in base.good if value not in kind.good]
    return kind


def _has_facet(kind: SimpleType | None, *names: str) -> bool:
    return kind is not None and (any(name in names for name, _ in kind.facets) or _has_facet(kind.base, *names))


def _has_pattern(kind: SimpleType) -> bool:
    return _has_facet(kind, "pattern") or any(map(_has_pattern, kind.parts))


def _enumerate(dice: Dice, kind: SimpleType) -> None:
    kind.good = dice.some(kind.good, 6)
    kind.facets = [("enumeration", value) for value in kind.good]


def _bound(dice: Dice, kind: SimpleType) -> None:
    for side in dice.some(("min", "max"), 2):
        inward = kind.good if side == "min" else kind.good[::-1]
        index = dice.randrange((len(inward) + 1) // 2)
        exclusive = len(inward) - index > 2 and dice.chance(0.5)
        kind.facets.append((side + ("Exclusive" if exclusive else "Inclusive"), inward[index]))
        kind.doubtful += primitives.neighbours(kind.builtin, inward[index]) * 3
        kept = inward[index + exclusive :]
        kind.good = kept if side == "min" else kept[::-1]


def _digits(text: str) -> tuple[int, int]:
    whole, _, fraction = text.lstrip("-").partition(".")
    places = len(fraction.rstrip("0"))
    return max(1, len(whole.lstrip("0")) + places), places


def _limit_digits(dice: Dice, kind: SimpleType) -> None:
    total, places = _digits(dice.choice(kind.good))
    kind.facets = dice.some([("totalDigits", str(total)), ("fractionDigits", str(places))], 2)
    kind.good = [value for value in kind.good if _digits(value)[0] <= total and _digits(value)[1] <= places]
    kind.doubtful += ["9" * total, "1" + "0" * total, "0." + "0" * places + "1", "0." + "0" * total + "1"]


def _limit_length(dice: Dice, kind: SimpleType) -> None:
    low, high = sorted(primitives.length(kind.builtin, value) for value in dice.choices(kind.good, k=2))
    if dice.chance(0.2):
        high, kind.facets = low, [("length", str(low))]
    else:
        kind.facets = dice.some([("minLength", str(low)), ("maxLength", str(high))], 2)
    kind.good = [value for value in kind.good if low <= primitives.length(kind.builtin, value) <= high]
    if kind.builtin in primitives.TEXTS:
        kind.doubtful += [letter * size for letter in ("é", primitives.ASTRAL) for size in (low - 1, high, high + 1)]


def _filter(dice: Dice, kind: SimpleType) -> None:
    source = dice.choice(_FILTERS)
    if kept := [value for value in kind.good if re.fullmatch(source, value)]:
        kind.good, kind.facets = kept, [("pattern", source)]


def _match(dice: Dice, kind: SimpleType) -> None:
    patterns = [pattern(dice) for _ in range(dice.choice((1, 1, 1, 2)))]
    kind.facets = [("pattern", each.source) for each in patterns]
    kind.good = list(dict.fromkeys(dice.choice(patterns).draw() for _ in range(10)))
    kind.doubtful += [edit for value in kind.good for edit in (value[1:], value + value[-1:], value[::-1])]


def _collapse(dice: Dice, kind: SimpleType) -> None:
    kind.facets = [("whiteSpace", "collapse" if kind.builtin == "token" else dice.choice(("replace", "collapse")))]
    kind.good = list(dict.fromkeys(" ".join(value.split()) for value in kind.good))
