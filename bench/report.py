"""Turns Google Benchmark's JSON into Markdown tables."""

import json
import statistics
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

COLUMNS = {
    "noapi": "noapi",
    "sax": "sax",
    "objects": "objects",
    "tables": "objects, no direct",
    "expat": "Expat",
    "libxml2": "libxml2 + XSD",
    "pugixml": "pugixml",
}
# Each of our modes beside the peer whose work is nearest to its own, and the full job beside the only validator.
RATIOS = [("noapi", "libxml2"), ("sax", "expat"), ("objects", "pugixml"), ("objects", "libxml2")]

Rounds = dict[str, list[float]]


def read_rounds(results: Path, field: str) -> Rounds:
    """One field of each round, by the name of the case."""
    rounds: Rounds = defaultdict(list)
    for run in json.loads(results.read_text())["benchmarks"]:
        if run.get("error_occurred"):
            raise SystemExit(f"bench/run: error: {run['run_name']}: {run['error_message']}")
        if run["run_type"] == "iteration":
            rounds[run["run_name"]].append(run[field])
    return dict(rounds)


def table(header: list[str], rows: Iterable[list[str]]) -> str:
    rule = ["---"] + ["--:"] * (len(header) - 1)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, rule, *rows))


def style_tables(rates: Rounds, style: str, workloads: list[str]) -> str:
    best = {name: {column: max(rates[f"{style}/{name}/{column}"]) for column in COLUMNS} for name in workloads}
    speeds = table(
        ["MB/s", *COLUMNS.values()],
        ([name, *(f"{rate / 1e6:,.0f}" for rate in row.values())] for name, row in best.items()),
    )
    ratios = table(
        ["Times as fast", *(f"{COLUMNS[ours]} / {COLUMNS[peer]}" for ours, peer in RATIOS)],
        ([name, *(f"{row[ours] / row[peer]:.2f}" for ours, peer in RATIOS)] for name, row in best.items()),
    )
    return f"{speeds}\n\n{ratios}"


def throughput(results: Path, size: str, styles: list[str], workloads: list[str]) -> str:
    rates = read_rounds(results, "bytes_per_second")
    sections = [f"## {size}, {style}\n\n{style_tables(rates, style, workloads)}" for style in styles]
    noise = max(1 - statistics.median(rounds) / max(rounds) for rounds in rates.values())
    note = f"Each figure is a case's best round, in CPU time. No case's median round was more than {noise:.0%} slower."
    return "\n\n".join([*sections, note])


def keys(results: Path) -> str:
    rounds = read_rounds(results, "cpu_time")
    best = dict(sorted((int(name.removeprefix("keys/")), min(times)) for name, times in rounds.items()))
    smallest = best[min(best)]
    rows = ([f"{count:,}", f"{time:.1f}", f"{time / smallest:.1f}"] for count, time in best.items())
    return "## Keys\n\n" + table(["Keys, and as many references", "ms", "Times as long"], rows)
