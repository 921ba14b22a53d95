"""Whether a JSON value and one of Xerces-J's are the same value."""

import datetime
import re
import struct
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction

from .judge import Atom, Value

_SPECIAL_FLOATS = {"NaN": "NaN", "Infinity": "INF", "-Infinity": "-INF"}
_DURATION = re.compile(r"(-?)P(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?)?")
_CLOCK = re.compile(r"(?:(-?\d+)-(\d\d)-(\d\d)T)?(\d\d):(\d\d):([\d.]+)(Z|[+-]\d\d:\d\d)?")
_DAY = 86400
_DAYS_IN_400_YEARS = 146097


def same_value(expected: Value, found: object) -> bool:
    """Numbers in `found` are Decimals."""
    if isinstance(expected, list):
        return isinstance(found, list) and len(found) == len(expected) and all(map(_same_atom, expected, found))
    return _same_atom(expected, found)


def _same_atom(expected: Atom, found: object) -> bool:
    kind, text = expected["kind"], expected["text"]
    if kind == "boolean":
        return found is (text in ("true", "1"))
    if kind in ("float", "double") and text in _SPECIAL_FLOATS:
        return found == _SPECIAL_FLOATS[text]
    if kind in _NUMBERS:
        return isinstance(found, Decimal) and _NUMBERS[kind](found) == _NUMBERS[kind](Decimal(text))
    if kind in _MEANINGS:
        return isinstance(found, str) and _MEANINGS[kind](found) == _MEANINGS[kind](text)
    if kind == "hexBinary":
        return found == text.upper()
    return found == ("".join(text.split()) if kind == "base64Binary" else text)


def _single(number: Decimal) -> object:
    return struct.unpack("f", struct.pack("f", float(number)))


def _duration(text: str) -> object:
    if not (match := _DURATION.fullmatch(text)):
        return text
    years, months, days, hours, minutes, seconds = map(Fraction, match.groups("0")[1:])
    sign = -1 if match[1] else 1
    return sign * (years * 12 + months), sign * (days * _DAY + hours * 3600 + minutes * 60 + seconds)


def _instant(text: str) -> object:
    """Gives the seconds on the time line or, for a time, within the day; and whether there is a zone."""
    if not (match := _CLOCK.fullmatch(text)):
        return text
    year, month, day, hour, minute, second, zone = match.groups()
    seconds = int(hour) * 3600 + int(minute) * 60 + Fraction(second)
    if zone and zone != "Z":
        seconds -= int(zone[:3]) * 3600 + int(zone[0] + zone[4:]) * 60
    if not year:
        return seconds % _DAY, bool(zone)
    cycles, rest = divmod(int(year), 400)
    days = cycles * _DAYS_IN_400_YEARS + datetime.date(400 + rest, int(month), 1).toordinal() + int(day)
    return days * _DAY + seconds, bool(zone)


def _date(text: str) -> object:
    return re.sub(r"[+-]00:00$", "Z", text)


_NUMBERS: dict[str, Callable[[Decimal], object]] = {"decimal": Decimal, "double": float, "float": _single}
_MEANINGS = {"duration": _duration, "dateTime": _instant, "time": _instant, "date": _date}
