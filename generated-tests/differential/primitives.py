"""Values of the built-in types, other spellings of a value, and its neighbours.

Left out, since Xerces-J or the specification gives no firm answer:
- characters that only the fifth edition of XML allows in names (Datatypes 3.3.4 to 3.3.8 cite the second);
- the gMonth spelling --MM--, which Xerces-J accepts although the second edition withdrew it (Datatypes 3.2.14.1);
- strings that may or may not be URIs (Datatypes 3.2.17 asks for no scheme-specific check);
- the time 24:00:00, which Xerces-J puts last, although it is a spelling of 00:00:00 (Datatypes 3.2.8.2);
- more digits of a second than the double holds in which Xerces-J keeps them (Datatypes 5.4).
"""

import base64
import re
from decimal import Decimal

from .dice import Dice
from .model import XSD, Name, SimpleType

ASTRAL = "\U000f0000"  # Private use: a name character in no edition, and in one category in every Unicode version.

INTEGERS = {
    "integer": (-(10**30), 10**30),
    "nonPositiveInteger": (-(10**25), 0),
    "negativeInteger": (-(10**25), -1),
    "nonNegativeInteger": (0, 10**25),
    "positiveInteger": (1, 10**25),
    "long": (-(2**63), 2**63 - 1),
    "int": (-(2**31), 2**31 - 1),
    "short": (-(2**15), 2**15 - 1),
    "byte": (-128, 127),
    "unsignedLong": (0, 2**64 - 1),
    "unsignedInt": (0, 2**32 - 1),
    "unsignedShort": (0, 2**16 - 1),
    "unsignedByte": (0, 255),
}
DECIMALS = {"decimal", *INTEGERS}
FLOATS = {"float", "double"}
BINARIES = {"hexBinary", "base64Binary"}

# For each type: valid values, ascending where there is an order; then doubtful ones.
_WORDS = {
    "boolean": ("true false", "TRUE yes 2 01 tru falsee"),
    "language": ("en de-CH x-klingon zh-Hant-TW i-a1 abcdefgh", "abcdefghi en- en_US 1en en--US"),
    "Name": ("a a:b :c _d é1 x.y-z 名前 LongerThanSixteenBytes", "1a -a .a a© a/b"),
    "NCName": ("a b2 _d é1 x.y-z 名前 LongerThanSixteenBytes", "a:b 1a -a :a a©"),
    "NMTOKEN": ("a 12 -x .5 a:b é1 名前 LongerThanSixteenBytes", "a© a,b a/b"),
    "ID": ("id", "1a a:b id0 id1"),
    "IDREF": ("id0 id1", "1a nowhere"),
    "ENTITY": ("photo logo", "parsed unknown 1a"),
    "QName": ("q:a q:b r:a r:é plain", "alias:a unbound:a q: :a q:a:b q:1"),
    "NOTATION": ("", "gif q:gif unbound:gif"),
    "anyURI": ("a.xml ../b#c urn:a:b mailto:a@example.org http://example.org/?a=1&b=%20", "other.xml"),
    "duration": (
        "-P2Y -P1DT2H PT0S PT0.25S PT59M PT36H P27D P2M P1Y2M3DT4H5M6.5S P800D P100Y",
        "P PT P1S P1DT 1D P-1D P1M1Y PT1.S P1.5D +P1D -P0D P1M P30D P59D P62D P14M P1DT12H PT3540S",
    ),
    "dateTime": (
        "-0044-03-15T12:00:00 0001-01-03T00:00:00Z 1969-12-31T23:59:59.999Z 2000-02-29T08:30:00+05:30"
        " 2023-12-31T24:00:00 2024-07-04T01:02:03.000001-08:00 9999-12-01T23:59:59Z 12345-01-01T00:00:00",
        "2023-02-29T00:00:00 1900-02-29T00:00:00 0000-01-01T00:00:00 2020-01-01T24:00:01 2020-01-01T23:60:00"
        " 2020-01-01 2020-01-01T00:00 2020-01-01T00:00:00. 02020-01-01T00:00:00 2020-01-01T00:00:00+14:01"
        " 2020-01-01t00:00:00 2024-01-01T00:00:00 2000-02-29T03:00:00Z 1970-01-01T00:59:59.9990+01:00",
    ),
    "date": (
        "-0044-03-15 0001-01-03 1969-12-31Z 2000-02-29 2023-12-31+05:30 2024-07-04-08:00 9999-12-01 12345-01-01",
        "2023-02-29 2100-02-29 0000-01-01 2020-13-01 2020-04-31 2020-1-1 20200101 +2020-01-01 2020-01-01+15:00",
    ),
    "time": (
        "00:00:01 03:15:00.5 08:30:00 12:00:00 17:45:30.000001 23:59:59.999",
        "00:00:00 24:00:01 25:00:00 12:60:00 12:00:61 12:00 1:00:00 12:00:00. 12:00:00Z 12:00:00+01:00 12:00:00+1:00",
    ),
    "gYearMonth": ("-0044-03 0001-02 1999-12Z 2000-02 2024-07+02:00 12345-01", "2000-13 2000-00 2000 0000-01 99-01"),
    "gYear": ("-0044 0002 1999Z 2001 2024-05:00 12345", "0000 99 02000 +2000 2000-01"),
    "gMonthDay": ("--01-05 --02-29 --04-30Z --07-04+02:00 --12-25", "--02-30 --04-31 --13-01 -01-01 --1-1"),
    "gDay": ("---02 ---09Z ---15 ---22+02:00 ---29", "---00 ---01 ---31 ---32 --01 ---1"),
    "gMonth": ("--02 --04Z --06 --09-05:00 --11", "--00 --01 --12 --13 -01 --1"),
}
DATES = {"dateTime", "date", "time", "gYearMonth", "gYear", "gMonthDay", "gDay", "gMonth"}
ORDERED = DECIMALS | FLOATS | DATES | {"duration"}
TEXTS = {"string", "normalizedString", "token"}
MEASURED = TEXTS | BINARIES | {"language", "Name", "NCName", "NMTOKEN", "anyURI", "list"}
LISTS = {"NMTOKENS": "NMTOKEN", "IDREFS": "IDREF", "ENTITIES": "ENTITY"}
ALL = sorted({*DECIMALS, *FLOATS, *BINARIES, *TEXTS, *_WORDS, *LISTS, "anySimpleType"})

ZONE = re.compile(r"(Z|[+-]\d\d:\d\d)$")


def builtin(dice: Dice, name: str) -> SimpleType:
    """Gives a built-in type with a fresh supply of values."""
    if name in LISTS:
        listed = list_of(dice, builtin(dice, LISTS[name]))
        listed.name = Name(XSD, name)
        return listed
    good, doubtful = _values(dice, name)
    return SimpleType(Name(XSD, name), name, list(dict.fromkeys(good)), [*doubtful, ""])


def list_of(dice: Dice, item: SimpleType) -> SimpleType:
    good = [" ".join(dice.choices(item.good, k=count)) for count in (1, 1, 2, 2, 3, 5, 9)]
    doubtful = [f"{dice.choice(good)} {word}" for word in dice.some(item.doubtful, 4)]
    return SimpleType(None, "list", list(dict.fromkeys(good)), [*doubtful, ""], parts=[item])


def _values(dice: Dice, name: str) -> tuple[list[str], list[str]]:
    if name in _WORDS:
        good, doubtful = _WORDS[name]
        return good.split(), doubtful.split()
    if name in INTEGERS:
        return _integers(dice, *INTEGERS[name])
    if name == "decimal":
        odd = ". + -.5 5. 1e3 1,5 1.2.3 --1 -0.0 NaN 0.000"
        return _ascending([_decimal(dice) for _ in range(12)]), odd.split()
    if name in FLOATS:
        limit = 20 if name == "float" else 280
        finite = [f"{_decimal(dice, 12)}{dice.choice('eE')}{dice.randint(-limit, limit)}" for _ in range(6)]
        odd = "NaN +INF inf nan -NaN Infinity 1e e1 1e+ 1f 1d 0x1p3 . -0 .5e1 5.E-1 1e1.5"
        return ["-INF", *_ascending([*finite, *(_decimal(dice, 3) for _ in range(4))]), "INF"], odd.split()
    if name in BINARIES:
        return _binaries(dice, name)
    return _texts(dice, name), [" ", " a  b ", "a\tb\nc", "a\rb", "\u00a0a"]


def _integers(dice: Dice, low: int, high: int) -> tuple[list[str], list[str]]:
    numbers = {low, high}
    for _ in range(12):
        size = 10 ** dice.choice((1, 1, 2, 3, 5, 8, 9, 16, 18, 19, 20))
        numbers.add(dice.randint(max(low, -size), min(high, size)))
    odd = [low - 1, high + 1, 2**32 + 1, 2**64 + 1, "1.0", "1e2", "0x1", "-", "+", "1 2", "-0", "+0", "²"]
    return [str(number) for number in sorted(numbers)], [str(value) for value in odd]


def _decimal(dice: Dice, most: int = 24) -> str:
    most = dice.choice((2, 3, most))
    whole = dice.word("0123456789", 1, most).lstrip("0") or "0"
    fraction = "." + dice.word("0123456789", 1, most) if dice.chance(0.7) else ""
    return dice.choice(("", "", "-")) + whole + fraction


def _ascending(numbers: list[str]) -> list[str]:
    return [text for _, text in sorted({Decimal(text): text for text in numbers}.items())]


def _binaries(dice: Dice, name: str) -> tuple[list[str], list[str]]:
    octets = [dice.randbytes(size) for size in (1, 2, 3, 4, 8, dice.randint(9, 40), dice.randint(41, 150))]
    if name == "hexBinary":
        return [data.hex() for data in octets], ["0", "abc", "0g", "00 11", "0x00"]
    odd = ["QQ", "QQ=", "QR==", "QUJ=", "Q===", "QQ==QQ==", "QQ= =", "Q Q = =", "QU-_", "===="]
    return [base64.b64encode(data).decode() for data in octets], odd


def _texts(dice: Dice, name: str) -> list[str]:
    alphabets = ("abcdefgh", "abcXYZ019 ", f"ab <>&\"']\\é©名{ASTRAL}", "ab \t\n" if name == "string" else "ab")
    texts = [dice.word(dice.choice(alphabets), 1, most) for most in (1, 2, 4, 4, 8, 8, 16, 20, 40, 100)]
    return [" ".join(text.split()) or "x" for text in texts] if name == "token" else texts


def respell(dice: Dice, kind: SimpleType, text: str) -> str:
    """Gives another spelling of the same value, where the type has one."""
    name = kind.builtin
    if name == "list":
        text = dice.choice((" ", "  ", "\n", "\t ")).join(respell(dice, kind.parts[0], item) for item in text.split())
    elif name in DECIMALS | FLOATS and (number := re.fullmatch(r"(-?)(\d+)(\.\d+)?", text)):
        sign, whole, fraction = number.groups("")
        padding = "" if name in INTEGERS else dice.choice(("", "0", "000") if fraction else ("", ".", ".0"))
        text = (sign or dice.choice(("", "+"))) + "0" * dice.choice((0, 1, 25)) + whole + fraction + padding
    elif name == "boolean":
        text = {"true": "1", "false": "0"}.get(text, text)
    elif name == "hexBinary":
        text = text.upper()
    elif name == "base64Binary":
        text = re.sub(f"(.{{{dice.choice((1, 3, 4, 76))}}})", "\\1\n", text)
    elif name in DATES:
        text = text.replace("Z", dice.choice(("+00:00", "-00:00")))
    elif name == "QName":
        text = text.replace("q:", "alias:")
    if name in {"string", "normalizedString", "anySimpleType"} or dice.chance(0.6):
        return text
    return dice.choice(("", " ", "\n  ")) + text + dice.choice(("", " ", "\t\n"))


def neighbours(name: str, text: str) -> list[str]:
    """Gives values on and around a bound."""
    if name in DATES:
        bare = ZONE.sub("", text)
        return [bare + zone for zone in ("", "Z", "+01:00", "-09:30")]
    if name in INTEGERS:
        return [str(int(text) + step) for step in (-1, 0, 1)]
    if name == "decimal" or (name in FLOATS and "." in text and "e" not in text.lower()):
        padded = text if "." in text else text + "."
        return [text, padded + "01", padded + "0" * 30 + "1", text[:-1] + "0"]
    return [text]


def length(name: str, text: str) -> int:
    """Measures a value as the length facets do."""
    if name == "list":
        return len(text.split())
    if name == "hexBinary":
        return len(text) // 2
    return len(base64.b64decode(text)) if name == "base64Binary" else len(text)
