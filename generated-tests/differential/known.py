"""Disagreements that the specification settles in our favour."""

from pathlib import Path

from .judge import Ruling
from .product import Answer


def fault(file: Path, ruling: Ruling, answer: Answer) -> str | None:
    return None
