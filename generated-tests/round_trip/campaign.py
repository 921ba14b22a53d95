"""Takes groups of cases on their trips."""

import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from pathlib import Path

from differential.corpora import Case, Group
from differential.judge import Judge
from differential.product import Product

_TRIPS = Path(__file__).with_name("trips.c")
_TEXT_WAYS = ("compact", "indented")
_TIMEOUT = 120  # seconds, only to end a hang

Lines = dict[str, str]  # what trips.c prints for one document, by way


@dataclass(frozen=True)
class Settings:
    mode: str = "objects"
    cc: Sequence[str] = ("tcc",)


@dataclass(frozen=True)
class Failure:
    case: Case
    arguments: Sequence[str]  # of the compiler
    way: str
    problem: str


@dataclass
class Report:
    counts: Counter[str] = field(default_factory=Counter)
    failures: list[Failure] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)  # valid cases that we do not read, and so cannot write


def run(groups: Sequence[Group], settings: Settings) -> Report:
    report = Report()
    with tempfile.TemporaryDirectory() as folder, Judge() as judge, Product(Path(folder), settings.cc) as product:
        for group in groups:
            (scratch := Path(folder, "group")).mkdir()
            _Trial(group, scratch, judge, product, settings, report).run()
            shutil.rmtree(scratch)
    return report


def differences(lines: Lines) -> Iterator[tuple[str, str]]:
    """Each way that does not end as the original does: with the same values, or with an error."""
    original = lines["original"]
    for way, line in lines.items():
        if original.startswith("!"):
            if not line.startswith("!"):
                yield way, f"valid, unlike the text: {original[1:]}"
        elif line.startswith("!"):
            yield way, line[1:]
        elif line != original:
            first = next(at for at, (one, other) in enumerate(zip_longest(line, original)) if one != other)
            start = max(0, first - 40)
            yield way, f"other values: {line[start : start + 100]} for {original[start : start + 100]}"


@dataclass(frozen=True)
class _Trial:
    group: Group
    folder: Path
    judge: Judge
    product: Product
    settings: Settings
    report: Report

    def run(self) -> None:
        if self.build():
            self.travel(self.group.cases)

    def fail(self, case: Case, way: str, problem: str) -> None:
        self.report.failures.append(Failure(case, self.group.arguments, way, problem))

    def build(self) -> bool:
        modes = dict.fromkeys(["objects", self.settings.mode])
        for mode in modes:
            answer = self.product.generate([*self.group.arguments, "--mode", mode, "--name", mode], self.folder / mode)
            if answer.verdict != "valid":
                break
        else:
            flags = ["-DWITH_SAX"] if "sax" in modes else []
            answer = self.product.link([self.folder / mode for mode in modes], self.folder / "trips", _TRIPS, *flags)
        if answer.verdict == "invalid":
            self.report.refused += [f"{case.id}: its schema" for case in self.group.cases if case.valid]
        elif answer.verdict == "broken":
            self.fail(self.group.cases[0], "build", answer.text)
        return answer.verdict == "valid"

    def travel(self, cases: Sequence[Case]) -> None:
        """Runs all in one process. If that goes wrong, each gets its own, to blame the right one."""
        command = [self.folder / "trips", self.folder, *(case.instance for case in cases)]
        try:
            result = subprocess.run(command, capture_output=True, timeout=_TIMEOUT, check=False)
        except subprocess.TimeoutExpired as hang:
            result = subprocess.CompletedProcess(command, 1, hang.stdout or b"", b"it hangs")
        output = result.stdout.decode(errors="replace")
        if not result.returncode:
            for number, (case, block) in enumerate(zip(cases, output.split("\n\n")[:-1], strict=True)):
                self.assess(number, case, dict(line.split("\t", 1) for line in block.split("\n")))
        elif len(cases) > 1:
            for case in cases:
                self.travel([case])
        else:
            way = output.rpartition("\n")[2].partition("\t")[0]
            self.fail(cases[0], way, f"status {result.returncode}: {result.stderr.decode(errors='replace')[:2000]}")

    def assess(self, number: int, case: Case, lines: Lines) -> None:
        if lines.get("compact", "").startswith("!write [entity]"):
            self.report.counts["cases left out: an xs:ENTITY needs a DTD, which is never written"] += 1
            return
        for way, problem in differences(lines):
            self.fail(case, way, problem)
        if lines["original"].startswith("!"):
            if case.valid:
                self.report.refused.append(f"{case.id}: {lines['original'][1:]}")
            else:
                self.report.counts["invalid cases, tried as binary"] += 1
            return
        self.report.counts["round trips"] += len(lines) - 1
        self.report.counts["valid cases"] += 1
        for way in _TEXT_WAYS if self.group.schemas else ():
            if (written := self.folder / f"{number}.{way}.xml").exists():
                self.ask_judge(case, way, written)

    def ask_judge(self, case: Case, way: str, written: Path) -> None:
        objection = self.objection(written)
        if not objection:
            self.report.counts["written documents that Xerces-J accepts"] += 1
        elif self.objection(case.instance):
            self.report.counts["written documents whose original Xerces-J does not accept"] += 1
        else:
            self.fail(case, way, f"Xerces-J says {objection}")

    def objection(self, document: Path) -> str | None:
        if not self.judge_has_schema:
            return "it refuses the schema"
        ruling = self.judge.verdict(document)
        return ruling["failure"] or next(iter(ruling["errors"]), None)

    @cached_property
    def judge_has_schema(self) -> bool:
        ruling = self.judge.load(self.group.schemas, self.group.catalog)
        return not ruling["errors"] and not ruling["failure"]
