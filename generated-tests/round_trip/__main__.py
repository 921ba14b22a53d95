"""The command line."""

import argparse
import os
import re
import shlex
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from differential import corpora
from differential.service import ROOT

from . import invented
from .campaign import Failure, Settings, run

_RANDOM_SCHEMAS = 500


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python3 -m round_trip",
        description="Parses, writes and parses again each valid document of the corpora.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("corpora", nargs="*", metavar="CORPUS", default=corpora.NAMES, help='these, or "random"')
    parser.add_argument("--mode", choices=("objects", "sax"), default="objects", help="write structs, or events")
    parser.add_argument("--only", default="", metavar="REGEX", help="only the schemas of the cases with such an id")
    parser.add_argument("--sample", type=int, metavar="N", help="only N schemas of each corpus")
    parser.add_argument("--seed", type=int, default=0, help="of the sample")
    parser.add_argument("--cc", default="tcc", help="the C compiler with its options; tcc builds no SIMD code")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes")
    parser.add_argument("--examples", type=int, default=1, help="cases to show for each kind of failure")
    options = parser.parse_args()
    if unknown := set(options.corpora) - {*corpora.NAMES, "random"}:
        parser.error(f"no corpus is named {min(unknown)}")
    if options.jobs < 1:
        parser.error("--jobs must be positive")
    return options


def groups_of(name: str, options: argparse.Namespace) -> list[corpora.Group]:
    if name != "random":
        return corpora.groups(name, options.only, options.sample, options.seed)
    seeds = range(options.seed, options.seed + (options.sample or _RANDOM_SCHEMAS))
    return [invented.group(seed, ROOT / "build" / "round-trip") for seed in seeds]


def kind_of(failure: Failure) -> str:
    """The step and the rule, ours or Xerces-J's, without the particulars."""
    found = re.match(r"Xerces-J says \S+ [\w.-]+|[^\[:]*\[[\w-]+\]|[^:]*", failure.problem)
    return re.sub(r"-?\d+:-?\d+: ", "", found[0] if found else "")


def print_by_kind(failures: list[Failure], examples: int) -> None:
    """The smallest documents come first."""
    by_case = defaultdict(list)
    for failure in sorted(failures, key=lambda failure: failure.case.instance.stat().st_size):
        by_case[failure.case, kind_of(failure)].append(failure)
    by_kind = defaultdict(list)
    for (_, kind), same in by_case.items():
        by_kind[kind, " ".join(failure.way for failure in same)].append(same[0])
    for (kind, ways), firsts in sorted(by_kind.items(), key=lambda item: -len(item[1])):
        print(f"{len(firsts)} cases: {kind} ({ways})")
        for failure in firsts[:examples]:
            print(
                f"  {failure.case.id}: {failure.problem}\n    {shlex.join(failure.arguments)} {failure.case.instance}"
            )


def main() -> int:
    options = read_options()
    groups = [group for name in options.corpora for group in groups_of(name, options)]
    if not groups:
        print("round_trip: error: there are no such cases; see XSCREAM_SHARED", file=sys.stderr)
        return 2
    shares = [groups[job :: options.jobs] for job in range(min(options.jobs, len(groups)))]
    with ProcessPoolExecutor(len(shares)) as pool:
        reports = list(pool.map(partial(run, settings=Settings(options.mode, shlex.split(options.cc))), shares))

    failures = [failure for report in reports for failure in report.failures]
    for line in sorted(line for report in reports for line in report.refused):
        print(f"Left out, since we refuse it: {line}")
    print_by_kind(failures, options.examples)
    for label, number in sorted(sum((report.counts for report in reports), Counter[str]()).items()):
        print(f"{number:8} {label}")
    print(f"{len({failure.case for failure in failures}):8} cases fail")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
