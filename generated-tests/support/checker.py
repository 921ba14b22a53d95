"""Reading what the checker program prints."""

import re
from pathlib import Path

from .processes import run


def statistics(checker: Path, document: Path, *options: str) -> dict[str, float]:
    lines = re.findall(r"^(\w+): ([\d.]+)", run(checker, "--stats", *options, document).stderr, re.MULTILINE)
    return {name: float(number) for name, number in lines}
