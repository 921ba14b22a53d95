"""The cases of the corpora, grouped by their schemas."""

import csv
import os
import random
import re
import subprocess
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from .service import ROOT

SHARED = Path(os.environ.get("XSCREAM_SHARED", ROOT.parent / "shared")).absolute()
NAMES = ("real", "pitfalls", "xsd-instances", "xml")


@dataclass(frozen=True)
class Case:
    id: str
    valid: bool
    instance: Path


@dataclass(frozen=True)
class Group:
    schemas: tuple[Path, ...]
    catalog: Path | None
    cases: tuple[Case, ...]

    @property
    def arguments(self) -> list[str]:
        """For the compiler."""
        return [*map(str, self.schemas or ["--any"]), *(["--catalog", str(self.catalog)] if self.catalog else [])]


def folder(name: str) -> Path:
    """The W3C's suites come as archives, which are unpacked once."""
    if name == "pitfalls":
        return ROOT / "generated-tests" / "cases" / name
    archive = SHARED / "conformance" / f"{name}.tar.xz"
    if not archive.exists():
        return SHARED / name
    unpacked = ROOT / "build" / "corpora" / f"{name}-{archive.stat().st_size}"
    if not unpacked.exists():
        unpacked.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=unpacked.parent) as scratch:
            (draft := Path(scratch, name)).mkdir()
            subprocess.run(["tar", "-xf", archive, "-C", draft], check=True)
            if not unpacked.exists():  # another process may have been quicker
                draft.rename(unpacked)
    return unpacked


def groups(name: str, only: str = "", sample: int | None = None, seed: int = 0) -> list[Group]:
    """Those with a valid case whose id matches `only`, or a sample of them. A corpus that is absent has none."""
    home = folder(name)
    if not home.exists():
        return []
    rows = defaultdict(list)
    with (home / "cases.tsv").open(encoding="utf-8", newline="") as table:
        for row in csv.DictReader(table, delimiter="\t", restval="", quoting=csv.QUOTE_NONE):
            rows[row["schemas"], row["catalog"]].append(row)
    keys = [
        key
        for key, own in rows.items()
        if any(row["expected"] == "valid" and re.search(only, row["id"]) for row in own)
    ]

    def group(schemas: str, catalog: str) -> Group:
        cases = (Case(row["id"], row["expected"] == "valid", home / row["instance"]) for row in rows[schemas, catalog])
        return Group(tuple(home / file for file in schemas.split()), home / catalog if catalog else None, tuple(cases))

    return [
        group(*key) for key in (keys if sample is None else random.Random(seed).sample(keys, min(sample, len(keys))))
    ]
