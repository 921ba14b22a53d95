"""Sums up what bin/coverage has counted. The runtime's files are compiled in many places, so they go by bare name."""

import csv
import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

RUNTIME = Path(__file__).resolve().parents[1] / "runtime-c"
GOALS = {"runtime-c": 95, "compiler": 90}

Lines = dict[int, bool]  # whether each has run


def runtime_lines(home: Path) -> dict[Path, Lines]:
    sources = {file.name: file for folder in ("include", "src") for file in (RUNTIME / folder).rglob("*.[ch]")}
    lines: dict[Path, Lines] = defaultdict(dict)
    for notes in home.rglob("*.gcno"):
        report = subprocess.run(["gcov", "--json-format", "--stdout", notes], capture_output=True, check=True).stdout
        for file in json.loads(report)["files"]:
            if source := sources.get(Path(file["file"]).name):
                for line in file["lines"]:
                    number = line["line_number"]
                    lines[source][number] = lines[source].get(number, False) or line["count"] > 0
    return lines


def compiler_counts(table: Path) -> tuple[int, int]:
    with table.open(newline="") as text:
        rows = list(csv.DictReader(text))
    covered, missed = (sum(int(row[column]) for row in rows) for column in ("LINE_COVERED", "LINE_MISSED"))
    return covered, covered + missed


def main(home: Path) -> bool:
    lines = runtime_lines(home)
    missed = [
        f"{source.relative_to(RUNTIME)}:{number}: {source.read_text().splitlines()[number - 1].strip()}\n"
        for source in sorted(lines)
        for number, has_run in sorted(lines[source].items())
        if not has_run
    ]
    (home / "missed.txt").write_text("".join(missed))
    total = sum(map(len, lines.values()))
    site = home / "target" / "site" / "jacoco"
    counts = {"runtime-c": (total - len(missed), total), "compiler": compiler_counts(site / "jacoco.csv")}
    for part, (covered, whole) in counts.items():
        print(f"{part}: {covered} of {whole} lines, {100 * covered / whole:.1f}% (the goal is {GOALS[part]}%)")
    print(f"The missed lines are in {home / 'missed.txt'} and {site / 'index.html'}.")
    return all(100 * covered >= GOALS[part] * whole for part, (covered, whole) in counts.items())


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1])))
