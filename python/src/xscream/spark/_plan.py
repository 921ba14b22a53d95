"""Deals files and their cuts into tasks. This runs on the driver, and knows nothing of Spark."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, pairwise
from typing import TypeAlias

from .. import _native
from ._files import File, log
from ._jobs import Part, RowJob, Summary

# Runs a function on each task, wherever it likes, and gives the results in order.
MapTasks: TypeAlias = Callable[[Callable[[list[Part]], list[Summary]], Sequence[list[Part]]], Iterable[list[Summary]]]

# The largest takes about a second, several times what Spark needs to start it.
_LEAST_TASK, _LARGEST_TASK = 8 << 20, 512 << 20
_OPENING_COST = 64 << 10  # as bytes that could be read in that time
_SUMMARY_SPEEDUP = 4  # over parsing


def usual_split_size(files: Sequence[File], cores: int, largest: int = _LARGEST_TASK) -> int:
    """Enough tasks for all cores, unless they would not be worth starting."""
    total = sum(file.size + 2 * _OPENING_COST for file in files)
    return min(max(-(-total // cores), _LEAST_TASK), largest)


def checked_split_size(size: object) -> int:
    if not isinstance(size, int) or size < 1:
        raise ValueError(f"split_size must be a whole number of bytes from 1, and not {size!r}")
    return size


def whole_tasks(files: Sequence[File], split_size: int) -> list[list[Part]]:
    return _packed(map(Part.whole, files), split_size)


def cut_tasks(
    job: RowJob, files: Sequence[File], split_size: int, map_tasks: MapTasks, cores: int = 1
) -> list[list[Part]]:
    """Runs the first job, if a file is larger than a task. The log says which of those cannot be cut."""
    large = [file for file in files if file.size > split_size]
    column = job.uncuttable_column()
    outcomes: dict[str, list[Part] | str] = {}
    if column:
        outcomes = {file.name: f'the column "{column}" gathers what repeats in an ancestor' for file in large}
    elif large:
        ranges = {file.name: _ranges_of(file, split_size) for file in large}
        task_size = usual_split_size(large, cores, _SUMMARY_SPEEDUP * _LARGEST_TASK)
        tasks = _packed(chain(*ranges.values()), task_size + split_size // 2)  # to the nearest whole range
        summaries = chain.from_iterable(map_tasks(job.summarize, tasks))
        outcomes = {file.name: _compose(file, [next(summaries) for _ in ranges[file.name]]) for file in large}
    _log_refusals(outcomes)
    cuts = {name: outcome for name, outcome in outcomes.items() if not isinstance(outcome, str)}
    return _packed(chain.from_iterable(cuts.get(file.name, [Part.whole(file)]) for file in files), split_size)


def _ranges_of(file: File, split_size: int) -> list[Part]:
    count = -(-file.size // split_size)
    return [Part(file, start, end) for start, end in pairwise(file.size * index // count for index in range(count + 1))]


def _compose(file: File, summaries: list[Summary]) -> list[Part] | str:
    refusal = next((summary for summary in summaries if isinstance(summary, str)), None)
    cuts = refusal or _native.compose([summary for summary in summaries if isinstance(summary, bytes)])
    return cuts if isinstance(cuts, str) else [Part(file, *cut) for cut in cuts]


def _log_refusals(outcomes: dict[str, list[Part] | str]) -> None:
    names_by_reason = defaultdict(list)
    for name, outcome in outcomes.items():
        if isinstance(outcome, str):
            names_by_reason[outcome].append(name)
    for reason, (name, *others) in names_by_reason.items():
        more = f"; so it is with {len(others):,} more" if others else ""
        log.warning("%s cannot be cut, and is read by one task: %s%s", name, reason, more)


def _packed(parts: Iterable[Part], task_size: int) -> list[list[Part]]:
    """Keeps their order, so that rows keep that of the files."""
    tasks: list[list[Part]] = []
    room = 0
    for part in parts:
        cost = part.end - part.start + _OPENING_COST
        if cost > room:
            tasks.append([])
            room = task_size
        tasks[-1].append(part)
        room -= cost
    return tasks
