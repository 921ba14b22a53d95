"""The command line."""

import argparse
import os
import shlex
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from .campaign import Settings, run
from .service import ROOT


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python3 -m differential",
        description="Compares generated parsers with Xerces-J on random schemas and documents.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("--seed", type=int, default=0, help="the first seed; each gives one valid schema")
    parser.add_argument("--schemas", type=int, default=2000, help="how many seeds")
    parser.add_argument("--documents", type=int, default=50, help="documents for each schema")
    parser.add_argument("--cc", default="tcc", help="the C compiler with its options; tcc builds no SIMD code")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes")
    parser.add_argument("--keep", type=Path, default=ROOT / "build" / "differential", help="where failing cases go")
    options = parser.parse_args()
    if min(options.schemas, options.documents, options.jobs) < 1:
        parser.error("--schemas, --documents and --jobs must be positive")

    seeds = range(options.seed, options.seed + options.schemas)
    shares = [seeds[job :: options.jobs] for job in range(min(options.jobs, len(seeds)))]
    settings = Settings(options.keep, options.documents, shlex.split(options.cc))
    with ProcessPoolExecutor(len(shares)) as pool:
        reports = list(pool.map(partial(run, settings=settings), shares))

    disagreements = [line for report in reports for line in report.disagreements]
    for line in disagreements:
        print(line)
    for label, number in sorted(sum((report.counts for report in reports), Counter[str]()).items()):
        print(f"{number:8} {label}")
    print(f"{len(disagreements):8} disagreements")
    return 1 if disagreements else 0


if __name__ == "__main__":
    sys.exit(main())
