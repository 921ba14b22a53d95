"""The measurements, and their statistics."""

import json
import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from scipy import stats

CONFIDENCE = 0.95
SIGNIFICANCE = 0.01


@dataclass(frozen=True)
class Estimate:
    """A value, and half the width of its confidence interval as a share of it."""

    value: float
    error: float = 0

    def __truediv__(self, other: "Estimate") -> "Estimate":
        return Estimate(self.value / other.value, math.hypot(self.error, other.error))

    def __mul__(self, factor: float) -> "Estimate":
        return Estimate(self.value * factor, self.error)

    def __str__(self) -> str:
        return number(self.value) + (f" ±{max(self.error, 0.01):.0%}" if self.error else "")


def number(value: float) -> str:
    """About three digits, and never an exponent."""
    places = 0 if value >= 100 or value == 0 else 1 if value >= 10 else 2 if value >= 0.1 else 3
    return f"{value:,.{places}f}"


def geometric_mean(estimates: Sequence[Estimate]) -> Estimate:
    error = math.hypot(*(each.error for each in estimates)) / len(estimates)
    return Estimate(statistics.geometric_mean(each.value for each in estimates), error)


@dataclass(frozen=True)
class Measurement:
    """All of it is for one document."""

    seconds: list[float]
    bytes: float
    peak: float
    elements: float = 0
    allocations: float = 0
    structs: float = 0  # their size, for the last document

    @property
    def time(self) -> Estimate:
        mean = statistics.fmean(self.seconds)
        half_width = stats.t.ppf((1 + CONFIDENCE) / 2, len(self.seconds) - 1) * stats.sem(self.seconds)
        return Estimate(mean, float(half_width) / mean)

    @property
    def speed(self) -> Estimate:
        """In MB/s."""
        return Estimate(self.bytes / 1e6) / self.time

    def times_as_fast_as(self, other: "Measurement") -> Estimate:
        return self.speed / other.speed

    def p_value(self, other: "Measurement") -> float:
        """Welch's t-test, of the hypothesis that both take the same mean time."""
        return float(stats.ttest_ind(self.seconds, other.seconds, equal_var=False).pvalue)


Section = dict[str, dict[str, Measurement]]  # by document, and then by contender


def read(path: Path) -> tuple[dict[str, Section], dict[str, dict[str, str]]]:
    """Each section's measurements, and the circumstances of its run."""
    runs = json.loads(path.read_text())
    sections: dict[str, Section] = {}
    for name, run in runs.items():
        for case, record in run.pop("cases").items():
            document, _, contender = case.rpartition(":")
            sections.setdefault(name, {}).setdefault(document, {})[contender] = Measurement(**record)
    return sections, runs
