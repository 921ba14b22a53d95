"""Random draws, and field values made from them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import date
from random import Random
from typing import TypeVar

from .tree import Node

T = TypeVar("T")

UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
DIGITS = "0123456789"
ONSETS = ["b", "c", "d", "f", "g", "h", "k", "l", "m", "n", "p", "r", "s", "t", "v", "st", "tr", "ch"]
RHYMES = ["a", "e", "i", "o", "u", "an", "er", "is", "ol"]
SYLLABLES = [onset + rhyme for onset in ONSETS for rhyme in RHYMES]
ACCENTED = ["é", "ü", "ø", "ñ", "ç", "ł", "å", "ő"]
COUNTRIES = ["US", "DE", "FR", "GB", "NL", "ES", "IT", "SE", "PL", "CA", "JP", "BR"]
SYMBOLS = ["&", "<", ">", "p<0.05", "R&D", "\N{EN DASH}", "±", "µm", "°C", "β", "≥", "“so”", "\U0001d465"]
SCRIPTS = {"ru": (0x430, 32), "el": (0x3B1, 24), "zh": (0x4E00, 3000)}
FIRST_DAY = date(2015, 1, 1).toordinal()


class Dice(Random):
    """Cheap random draws."""

    def between(self, low: int, high: int) -> int:
        return low + int(self.random() * (high - low + 1))

    def skewed(self, low: int, high: int) -> int:
        """Log-uniform, so that the number of digits varies. Needs low >= 1."""
        return int(low * ((high + 1) / low) ** self.random())

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self.random() * len(items))]

    def odds(self, chance: float) -> bool:
        return self.random() < chance

    def maybe(self, chance: float, make: Callable[[], T]) -> T | None:
        return make() if self.random() < chance else None

    def chars(self, alphabet: str, low: int, high: int) -> str:
        return "".join(self.choices(alphabet, k=self.between(low, high)))


class Values(Dice):
    """Plausible field values, built from an invented vocabulary."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.size = 0  # of the whole document, to keep long values in proportion
        self.words = [self.coin() for _ in range(4096)]
        self.names = [self.accent(word).capitalize() for word in self.words]
        self.lexicons = {"en": self.words + SYMBOLS * 6}
        self.lexicons["fr"] = [self.accent(word, 0.2) for word in self.lexicons["en"]]
        for lang, (first, count) in SCRIPTS.items():
            letters = "".join(map(chr, range(first, first + count)))
            self.lexicons[lang] = [self.chars(letters, 1, 9) for _ in range(1024)]

    def coin(self) -> str:
        return "".join(self.choices(SYLLABLES, k=self.pick((1, 2, 2, 2, 3, 3, 4))))

    def accent(self, word: str, chance: float = 0.03) -> str:
        return word[:-1] + self.pick(ACCENTED) if self.odds(chance) else word

    def name(self, low: int = 1, high: int = 1) -> str:
        return " ".join(self.choices(self.names, k=self.between(low, high)))

    def party(self) -> str:
        return f"{self.name()} & {self.name()}" if self.odds(0.04) else self.name(2, 3)

    def prose(self, low: int, high: int, lang: str = "en") -> str:
        return " ".join(self.choices(self.lexicons[lang], k=self.between(low, high)))

    def day(self) -> str:
        return date.fromordinal(FIRST_DAY + self.between(0, 4000)).isoformat()

    def reference(self) -> str:
        return f"{self.chars(UPPER, 2, 5)}/{self.chars(DIGITS, 4, 18)}"

    def optional(self, chance: float, name: str, make: Callable[[], str]) -> Node | None:
        return Node(name, make()) if self.random() < chance else None


def money(cents: int) -> str:
    return f"{cents // 100}.{cents % 100:02}"
