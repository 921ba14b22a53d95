"""Random regular expressions, each with a way to draw strings that match it."""

from collections.abc import Callable
from dataclasses import dataclass

from .dice import Dice
from .primitives import ASTRAL

# An atom, and some characters that it matches.
_ATOMS = {
    "a": "a",
    "b": "b",
    "é": "é",
    "-": "-",
    "^": "^",
    "$": "$",
    r"\.": ".",
    ".": f"a<é名{ASTRAL}",
    "[a-c]": "abc",
    "[A-Z0-9]": "AZ09",
    "[^a-c]": f"dZ©{ASTRAL}",
    "[a-z-[aeiou]]": "bcz",
    r"[+\-]": "+-",
    r"\d": "059",
    r"\D": "a-é",
    r"\w": "aZ1é名",
    r"\W": "-.",
    r"\S": "a&é",
    r"\i": "a_:é",
    r"\c": "a1.-名",
    r"\p{Lu}": "AZÉ",
    r"\P{L}": "1-©",
    r"\p{IsBasicLatin}": "a~1",
}

# A quantifier, and the counts that are drawn for it.
_QUANTIFIERS = {"?": (0, 1), "*": (0, 4), "+": (1, 4), "{2}": (2, 2), "{1,3}": (1, 3), "{0,5}": (0, 5), "{2,}": (2, 4)}


@dataclass(frozen=True)
class Pattern:
    source: str
    draw: Callable[[], str]


def pattern(dice: Dice, depth: int = 0) -> Pattern:
    branches = [_branch(dice, depth) for _ in range(dice.choice((1, 1, 2, 3)))]
    return Pattern("|".join(branch.source for branch in branches), lambda: dice.choice(branches).draw())


def _branch(dice: Dice, depth: int) -> Pattern:
    pieces = [_piece(dice, depth) for _ in range(dice.randint(1, 3))]
    return Pattern("".join(piece.source for piece in pieces), lambda: "".join(piece.draw() for piece in pieces))


def _piece(dice: Dice, depth: int) -> Pattern:
    atom = _atom(dice, depth)
    if dice.chance(0.5):
        return atom
    quantifier, counts = dice.choice(list(_QUANTIFIERS.items()))
    return Pattern(atom.source + quantifier, lambda: "".join(atom.draw() for _ in range(dice.randint(*counts))))


def _atom(dice: Dice, depth: int) -> Pattern:
    # Deeper nesting can make the judge, which backtracks, take exponential time.
    if depth == 0 and dice.chance(0.2):
        inner = pattern(dice, depth + 1)
        return Pattern(f"({inner.source})", inner.draw)
    source, characters = dice.choice(list(_ATOMS.items()))
    return Pattern(source, lambda: dice.choice(characters))
