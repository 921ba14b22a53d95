"""Runs a range of seeds. A seed alone decides its schema, its documents and how the parser is generated and run."""

import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from .dice import Dice
from .instances import random_instance
from .judge import Judge, Ruling
from .model import Schema
from .mutations import mutate
from .product import Answer, Product, check
from .schemas import random_schema
from .shapes import difference
from .spelling import spell
from .xsd import write_schema

# The modes, the ways, --no-direct and the memory of tags rotate with periods that share no factor, so all their
# combinations occur.
_MODES = ("objects", "sax", "objects", "noapi", "objects")
_SPLIT = ("--threads", "3", "--chunk-size")
_WAYS = ((), _SPLIT, ("--feed",), (), _SPLIT, ("--feed",), ())
_SIZES = (1, 3, 7, 16, 40, 100, 250)  # bytes in a chunk or a piece
_TAG_MEMORIES = ((), (4 << 20,), (), (6000, 10_000, 20_000))  # its bytes: cold, warm, cold, and soon full

# In some models Xerces-J does not go on from a{2} to a+, and refuses the very name that it expects.
_CONTRADICTION = re.compile(r"starting with element ('[^']+')\. One of \1 is expected")


@dataclass(frozen=True)
class Settings:
    keep: Path  # gets a folder for each seed with a disagreement
    documents: int = 50
    cc: Sequence[str] = ("tcc",)


@dataclass
class Report:
    counts: Counter[str] = field(default_factory=Counter)
    disagreements: list[str] = field(default_factory=list)


def run(seeds: range, settings: Settings) -> Report:
    report = Report()
    with tempfile.TemporaryDirectory() as folder, Judge() as judge, Product(Path(folder), settings.cc) as product:
        for seed in seeds:
            _Trial(seed, Path(folder, "case"), judge, product, settings, report).run()
    return report


def disagreement(ruling: Ruling, answer: Answer) -> str | None:
    """Compares the verdicts on a schema or a document, and the values where there is JSON."""
    if answer.verdict == "broken":
        return f"we break down: {answer.text}"
    if ruling["errors"]:
        return f"we accept, but Xerces-J says {ruling['errors'][0]}" if answer.verdict == "valid" else None
    if answer.verdict == "invalid":
        return f"Xerces-J accepts, but we say {answer.text}"
    return difference(ruling["root"], answer.text) if ruling["root"] and answer.text else None


@dataclass(frozen=True)
class _Trial:
    seed: int
    folder: Path
    judge: Judge
    product: Product
    settings: Settings
    report: Report

    def options(self) -> list[str]:
        tables = ["--no-direct"] * (self.seed % 3 == 2)
        return ["--mode", _MODES[self.seed % len(_MODES)], *tables, *["--parallel"] * ("--threads" in self.flags())]

    def flags(self) -> list[str]:
        """The checker's options."""
        way = _WAYS[self.seed % len(_WAYS)]
        size = str(Dice(f"{self.seed}.size").choice(_SIZES))
        return [*["--json"] * (_MODES[self.seed % len(_MODES)] == "objects"), *way, *[size] * bool(way)]

    def variables(self) -> dict[str, str]:
        """For hurried.c."""
        capacities = _TAG_MEMORIES[self.seed % len(_TAG_MEMORIES)]
        return {"TAG_MEMORY": str(Dice(f"{self.seed}.memory").choice(capacities))} if capacities else {}

    def run(self) -> None:
        """Tries schemas until one is valid."""
        for attempt in count():
            dice = Dice(f"{self.seed}.{attempt}")
            shutil.rmtree(self.folder, ignore_errors=True)
            self.folder.mkdir()
            schema = random_schema(dice)
            file = write_schema(schema, self.folder)
            ruling = self.judge.load([file])
            answer = self.product.build([file, *self.options()], self.folder / "parser")
            self.compare("schemas", file, ruling, answer, attempt)
            if not ruling["errors"] and not ruling["failure"]:
                if answer.verdict == "valid":
                    self.try_documents(dice, schema, attempt)
                return

    def try_documents(self, dice: Dice, schema: Schema, attempt: int) -> None:
        files = [self.folder / f"{number}.xml" for number in range(self.settings.documents)]
        for file in files:
            root = random_instance(dice, schema)
            for _ in range(dice.choice((0, 0, 1, 1, 1, 2))):
                mutate(dice, schema, root)
            file.write_bytes(spell(dice, root))
        answers = check(self.folder / "parser" / "check", self.flags(), files, self.variables())
        for file, answer in zip(files, answers, strict=True):
            self.compare("documents", file, self.judge.validate(file), answer, attempt)

    def compare(self, what: str, file: Path, ruling: Ruling, answer: Answer, attempt: int) -> None:
        contradicts_itself = answer.verdict == "valid" and any(map(_CONTRADICTION.search, ruling["errors"][:1]))
        if contradicts_itself or (ruling["failure"] and answer.verdict != "broken"):
            self.report.counts[f"{what} on which Xerces-J breaks down"] += 1
            return
        self.report.counts[f"{'invalid' if ruling['errors'] else 'valid'} {what}"] += 1
        if (problem := disagreement(ruling, answer)) is None:
            return
        kept = self.settings.keep / f"{self.seed}.{attempt}"
        kept.mkdir(parents=True, exist_ok=True)
        for each in {file, *self.folder.glob("*.xsd")}:
            shutil.copy(each, kept)
        how = " ".join([*self.options(), "|", *map("=".join, self.variables().items()), "check", *self.flags()])
        self.report.disagreements.append(f"{kept / file.name} ({how}): {problem}")
