"""What this process and all below it use: Spark's JVM, and the Python workers that it starts."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, order=True)
class Seconds:
    elapsed: float
    processor: float


def _processor_seconds() -> dict[int, float]:
    """By process."""
    statuses = {}
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # It has ended meanwhile.
            statuses[int(file.parent.name)] = file.read_text().rpartition(")")[2].split()
    family = [os.getpid()]
    for parent in family:
        family.extend(process for process, status in statuses.items() if int(status[1]) == parent)
    return {process: sum(map(int, statuses[process][11:13])) / os.sysconf("SC_CLK_TCK") for process in family}


def timed(work: Callable[[], object]) -> tuple[Seconds, object]:
    before, start = _processor_seconds(), time.perf_counter()
    answer = work()
    elapsed = time.perf_counter() - start
    return Seconds(elapsed, sum(now - before.get(process, 0) for process, now in _processor_seconds().items())), answer
