"""The documents of `schemas/split`."""

from pathlib import Path

from .places import GENERATE_SPLIT, SPLIT
from .processes import run

LEDGER = SPLIT / "ledger.xsd"
ARRAYS = SPLIT / "arrays.xsd"


def generate(kind: str, size: int, seed: int = 1) -> str:
    return run(GENERATE_SPLIT, kind, str(size), "--seed", str(seed)).stdout


def save(folder: Path, name: str, text: str, encoding: str = "utf-8") -> Path:
    path = folder / f"{name}.xml"
    path.write_text(text, encoding=encoding)
    return path
