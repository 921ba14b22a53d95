"""xscream validate"""

import json
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial

from .._errors import Skipped, ValidationError
from .._reader import Output, Reader, Report, Request
from .._sources import Document, Progress
from .arguments import options_of, schema_of
from .excerpt import quoting
from .inputs import find_inputs
from .summary import Summary
from .terminal import Status, counted, describe, progress_bar, say, say_skipped, show
from .workers import in_order

_QUOTED_ERRORS = 1000  # of one file, unless --max-errors says otherwise


@dataclass(frozen=True)
class _Findings:
    reports: list[Report]
    codec: str


def _check(progress: Progress | None, reader: Reader, document: Document) -> Iterator[_Findings | None]:
    try:
        for reports in reader.read(document, progress):
            yield _Findings(reports, reader.parser.codec()) if reports else None
    except ValidationError as last:
        yield _Findings([last], reader.parser.codec())


@dataclass
class _Tally:
    arguments: Namespace
    files: Counter[Status] = field(default_factory=Counter)
    skipped: Counter[tuple[str, str]] = field(default_factory=Counter)
    summary: Summary = field(default_factory=Summary)

    def add_failure(self, error: OSError) -> None:
        say(describe(error))
        self.files[Status.USAGE_OR_IO] += 1

    def add_document(self, document: Document, results: Iterator[_Findings]) -> None:
        status = Status.VALID
        with quoting(document) as quoter:
            for findings in results:
                for report in findings.reports:
                    if isinstance(report, Skipped):
                        self.skipped[report.name, report.parent] += 1
                    elif isinstance(report, ValidationError):
                        status = Status.INVALID
                        if self.arguments.summary:
                            self.summary.add(report)
                        elif self.arguments.json:
                            show(json.dumps(vars(report)))
                        else:
                            say(quoter.quote(report, findings.codec))
        self.files[status] += 1

    def totals(self) -> str:
        valid, invalid, unreadable = (self.files[status] for status in Status)
        text = f"{counted(self.files.total(), 'file')}, {valid:,} valid, {invalid:,} invalid"
        return f"{text}, {unreadable:,} unreadable" if unreadable else text

    def conclude(self) -> None:
        say_skipped(self.skipped)
        if self.arguments.summary and not self.arguments.json:
            show("\n".join([self.totals(), *self.summary.table()]))
            return
        for line in self.summary.json_lines():
            show(line)
        if self.files.total() > 1:
            say(self.totals())


def validate(arguments: Namespace) -> Status:
    schema = schema_of(arguments)
    inputs = find_inputs(arguments.paths, arguments.include)
    tally = _Tally(arguments)
    for failure in inputs.failures:
        tally.add_failure(failure)
    request = Request(Output.NOTHING, options_of(arguments, len(inputs.documents) or 1), "keep", with_skips=True)
    if arguments.max_errors is None and not arguments.summary and not arguments.json:
        request = replace(request, options={**request.options, "max_errors": _QUOTED_ERRORS})
    with progress_bar(inputs.documents) as progress:
        new_reader = partial(schema._reader, request)
        with closing(in_order(inputs.documents, arguments.threads, new_reader, partial(_check, progress))) as checked:
            for document, results in checked:
                try:
                    tally.add_document(document, results)
                except BrokenPipeError:
                    raise
                except OSError as error:
                    tally.add_failure(error)
    tally.conclude()
    return max(tally.files)
