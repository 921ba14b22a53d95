"""Reading `cases.tsv`. The README of `generated-tests` describes its columns."""

import csv
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from .places import CASES, REAL


@dataclass(frozen=True)
class Case:
    id: str
    valid: bool
    instance: Path
    flags: tuple[str, ...]


@dataclass(frozen=True)
class Group:
    """The cases that one parser serves."""

    id: str
    schemas: str  # as the table gives them
    arguments: tuple[str, ...]
    cases: tuple[Case, ...]


def _arguments(folder: Path, row: dict[str, str]) -> tuple[str, ...]:
    words = (row["schemas"] or "--any").split() + (["--catalog", row["catalog"]] if row["catalog"] else [])
    words += row.get("options", "").split()
    return tuple(str(folder / word) if (folder / word).is_file() else word for word in words)


def read_groups(folder: Path) -> list[Group]:
    """Gives nothing for a folder that is not there."""
    if not folder.is_dir():
        return []
    groups = defaultdict(list)
    with (folder / "cases.tsv").open(encoding="utf-8", newline="") as table:
        for row in csv.DictReader(table, delimiter="\t", restval="", quoting=csv.QUOTE_NONE):
            flags = tuple(row.get("flags", "").split())
            case = Case(row["id"], row["expected"] == "valid", folder / row["instance"], flags)
            groups[row["schemas"], _arguments(folder, row)].append(case)
    return [
        Group(f"{folder.name}/{schemas.replace(' ', '+') or 'any'}", schemas, arguments, tuple(cases))
        for (schemas, arguments), cases in groups.items()
    ]


OWN_GROUPS = [group for folder in sorted(CASES.iterdir()) for group in read_groups(folder)]
REAL_GROUPS = read_groups(REAL)

# One parser for each family: its last, which is the newest version where there are several.
REAL_FAMILIES = list({group.schemas.partition("/")[0]: group for group in REAL_GROUPS}.values())
