"""Arithmetic and reading of values, against Python's `decimal` and `datetime`."""

import base64
import calendar
import decimal
import random
import subprocess
from datetime import datetime, timedelta
from decimal import Decimal
from pathlib import Path

import pytest

from support.builder import SANITIZED, STRICT

DIGITS = 28
ROUNDINGS = [f"ROUND_{name}" for name in ("HALF_UP", "HALF_EVEN", "HALF_DOWN", "UP", "DOWN", "CEILING", "FLOOR")]
ROOMY = decimal.Context(prec=400, rounding=decimal.ROUND_05UP)  # which a second rounding cannot get wrong
EDGES = [2**63 - 1, 2**63, 2**63 + 1, 2**64, 10**18, 10**19 - 1, 10**19, 10**28 - 1, 10**28, 5 * 10**27, 0, 1, 5]


@pytest.fixture(scope="module")
def check(builder):
    program = builder.program(SANITIZED, [], Path(__file__).with_name("calculator.c"), *STRICT)

    def check_answers(cases):
        questions = "".join("\t".join(map(str, words)) + "\n" for *words, _ in cases)
        answers = subprocess.run([program], input=questions, stdout=subprocess.PIPE, text=True, check=True).stdout
        for case, answer in zip(cases, answers.splitlines(), strict=True):
            assert answer == case[-1], case

    return check_answers


def spell(number):
    return format(number if number else number.copy_abs(), "f")


def random_decimal(dice, most_digits=DIGITS):
    digits = dice.choices(dice.choice(["0123456789", "0001", "9990", "005"]), k=dice.randint(1, dice.randint(1, 40)))
    units = dice.choice(EDGES) if dice.random() < 0.15 else int("".join(digits))
    return Decimal(f"{dice.choice('+-')}{str(units)[:most_digits]}e-{dice.randint(0, dice.choice([0, 4, 30]))}")


def exactly(operation, *operands):
    """Python too gives up trailing zeros, and no other digit, to stay within its precision."""
    context = decimal.Context(prec=DIGITS)
    result = getattr(context, operation)(*operands)
    return "no" if context.flags[decimal.Inexact] or result.as_tuple().exponent > 0 else spell(result)


def rounded(number, scale, rounding):
    result = number.quantize(Decimal(f"1e-{scale}"), ROUNDINGS[rounding], ROOMY)
    return spell(result) if len(result.as_tuple().digits) <= DIGITS else "no"


def test_exact_arithmetic(check):
    dice, cases = random.Random(1), []
    for _ in range(5000):
        a, b = random_decimal(dice), random_decimal(dice)
        cases += [(name, spell(a), spell(b), exactly(name, a, b)) for name in ("add", "subtract", "multiply")]
        cases.append(("negate", spell(a), exactly("minus", a)))
    assert 500 < sum(case[-1] == "no" for case in cases) < 5000
    check(cases)


def test_rounding_and_division(check):
    dice, cases = random.Random(2), []
    for _ in range(10000):
        a, b = random_decimal(dice, 40), random_decimal(dice)
        scale, rounding = dice.randint(0, dice.choice([3, 30])), dice.randrange(len(ROUNDINGS))
        quotient = rounded(ROOMY.divide(a, b), scale, rounding) if b else "no"
        cases.append(("round", spell(a), scale, rounding, rounded(a, scale, rounding)))
        cases.append(("divide", spell(a), spell(b), scale, rounding, quotient))
    check(cases)


def test_extreme_decimals(check):
    long = "1" + "0" * 200
    check(
        [
            ("subtract", long + "7.5", long + "0", "7.5"),
            ("add", long, "1", "no"),
            ("multiply", long, f"0.{'0' * 199}3", "3." + "0" * 27),
            ("multiply", "1" * 29, "0.1", "no"),
            ("divide", "1", "1" * 29, 2, 0, "no"),
            ("divide", "1", "3", 4000000000, 0, "no"),
            ("round", "0." + "3" * 500, 2, 3, "0.34"),
            ("round", "1.5", 0, len(ROUNDINGS), "no"),
        ]
    )


def plus_months(start, months):
    year, month = divmod(start.year * 12 + start.month - 1 + months, 12)
    return start.replace(year, month + 1, min(start.day, calendar.monthrange(year, month + 1)[1]))


def with_time(moment):
    return moment.isoformat().rstrip("0") if moment.microsecond else moment.isoformat()


def test_adding_to_dates(check):
    dice, cases = random.Random(3), []
    for _ in range(3000):
        start = datetime(3000, 1, 1) + timedelta(microseconds=dice.randrange(10**17))
        midnight = start.replace(hour=0, minute=0, second=0, microsecond=0)
        sign, zone = dice.choice([1, -1]), dice.choice(["", "Z", "+14:00", "-05:30"])
        months, days, seconds = (dice.randrange(dice.choice([3, most])) for most in (9000, 200000, 10**10))
        fraction = dice.choice([0, dice.randrange(10**6)])
        duration = f"{'-' * (sign < 0)}P{months}M{days}DT{seconds}.{fraction:06}S"
        for at, show in ((start, with_time), (midnight, lambda moment: moment.date().isoformat())):
            moved = plus_months(at, sign * months)
            cases += [
                ("days", show(at) + zone, sign * days, show(at + timedelta(sign * days)) + zone),
                ("months", show(at) + zone, sign * months, show(moved) + zone),
                ("duration", show(at) + zone, duration, show(moved + sign * timedelta(days, seconds, fraction)) + zone),
            ]
    check(cases)


def test_the_ends_of_the_calendar_and_partial_dates(check):
    check(
        [
            ("duration", "2000-01-12T12:13:14Z", "P1Y3M5DT7H10M3.3S", "2001-04-17T19:23:17.3Z"),
            ("duration", "2000-01", "-P3M", "1999-10"),
            ("duration", "2000-01-12", "PT33H", "2000-01-13"),
            ("months", "2024Z", 12, "2025Z"),
            ("days", "--02-28", 1, "--02-29"),
            ("days", "0001-01-01", -1, "-0001-12-31"),
            ("months", "-0001-12-31", 2, "0001-02-28"),
            ("days", "2147483647-12-30", 1, "2147483647-12-31"),
            ("days", "2147483647-12-31", 1, "no"),
            ("months", "-2147483648-01-01T00:00:00", -1, "no"),
            ("days", "no date", 1, "no"),
            *((unit, "2000-01-01", count, "no") for unit in ("days", "months") for count in (2**63 - 1, -(2**63))),
            *(("duration", "2000-01-01", f"-P{count}", "no") for count in (f"{2**63 - 1}M", f"T{2**63 - 1}S")),
        ]
    )


def test_reading(check):
    good = {
        "boolean": {" true ": "1", "0": "0"},
        "integer": {"+007\r": "7", str(-(2**63)): str(-(2**63))},
        "unsigned": {str(2**64 - 1): str(2**64 - 1)},
        "decimal": {" -.50": "-0.50", "1" * 40: "1" * 40, "1." + "0" * 25: "1." + "0" * 25},
        "float": {"1E3": "1000"},
        "double": {"-INF": "-inf"},
        "date": {"2024-02-29+00:00": "2024-02-29Z"},
        "time": {"24:00:00": "00:00:00"},
        "dateTime": {"2024-12-31T24:00:00-01:00": "2025-01-01T00:00:00-01:00"},
        "duration": {"-PT36H": "-P1DT12H"},
        "name": {"{urn:a}b": "urn:a|b", " é ": "|é"},
        "uri": {" urn:a ": "urn:a"},
    }
    bad = {
        "boolean": ["True", " "],
        "integer": ["1.0", str(2**63), "1 2"],
        "unsigned": ["-1", str(2**64)],
        "decimal": ["1,50", "1e3", "."],
        "float": ["inf"],
        "double": ["0x1"],
        "date": ["2023-02-29", "2024", "9999999999-01-01"],
        "time": ["12:00"],
        "dateTime": ["2024-01-01 12:00:00"],
        "duration": ["P"],
        "name": ["a:b", "{urn:a}", "{a", " "],
        "uri": ["%zz"],
    }
    data = random.Random(4).randbytes(700)
    check(
        [
            *(("read", kind, text, answer) for kind, texts in good.items() for text, answer in texts.items()),
            *(("read", kind, text, "no") for kind, texts in bad.items() for text in texts),
            *(("read", kind, "no") for kind in bad),  # the absent string
            ("read", "hex", data.hex().upper(), 700, data.hex()),
            ("read", "hex", data.hex(), 699, "no"),
            ("read", "hex", "abc", 9, "no"),
            ("read", "base64", " " + base64.b64encode(data).decode(), 700, data.hex()),
            ("read", "base64", base64.b64encode(data).decode(), 699, "no"),
            ("read", "base64", "QQ=", 9, "no"),
        ]
    )
