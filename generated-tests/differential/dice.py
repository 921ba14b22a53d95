"""The one source of randomness."""

import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice(random.Random):
    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def some(self, items: Sequence[T], most: int) -> list[T]:
        """Picks from one to `most` items, and keeps their order."""
        count = self.randint(1, min(most, len(items)))
        return [items[index] for index in sorted(self.sample(range(len(items)), count))]

    def word(self, alphabet: str, least: int, most: int) -> str:
        return "".join(self.choices(alphabet, k=self.randint(least, most)))
