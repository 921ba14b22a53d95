"""Reading `cases.tsv`. The README of `generated-tests` describes its columns."""

import csv
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path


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
            label = "_".join([row["schemas"] or "any", *row.get("options", "").split()]).replace(" ", "+")
            flags = tuple(row.get("flags", "").split())
            case = Case(row["id"], row["expected"] == "valid", folder / row["instance"], flags)
            groups[f"{folder.name}/{label}", _arguments(folder, row)].append(case)
    return [Group(label, arguments, tuple(cases)) for (label, arguments), cases in groups.items()]
