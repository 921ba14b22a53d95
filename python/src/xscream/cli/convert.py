"""xscream convert"""

import os
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import pyarrow

from .._errors import ColumnError, InvalidRecord, Skipped, ValidationError
from .._reader import Output, Reader, Report, Request
from .._replace import replacing
from .._sources import Document, Progress
from .arguments import options_of, schema_of
from .excerpt import quoting
from .formats import Writer, format_of
from .inputs import find_inputs
from .rejects import Rejects
from .summary import Summary
from .terminal import Status, counted, describe, progress_bar, say, say_skipped
from .workers import in_order


@dataclass(frozen=True)
class _Piece:
    reports: list[Report] = field(default_factory=list)
    batches: list[pyarrow.RecordBatch] = field(default_factory=list)
    last: ValidationError | None = None  # the error that has ended the parse
    codec: str = ""


def _read(progress: Progress | None, reader: Reader, document: Document) -> Iterator[_Piece | None]:
    try:
        for reports in reader.read(document, progress):
            batches = list(reader.batches())
            yield _Piece(reports, batches) if reports or batches else None
    except ValidationError as last:
        yield _Piece(last=last, codec=reader.parser.codec())


class _StoppedError(Exception):
    """A document has ended the conversion. The text says how."""


@dataclass
class _Conversion:
    arguments: Namespace
    writer: Writer
    rejects: Rejects | None
    rows: int = 0
    invalid_records: int = 0
    outside_errors: int = 0
    skipped: Counter[tuple[str, str]] = field(default_factory=Counter)
    summary: Summary = field(default_factory=Summary)

    def add_document(self, document: Document, pieces: Iterator[_Piece]) -> None:
        for piece in pieces:
            if piece.last:
                with quoting(document) as quoter:
                    raise _StoppedError(quoter.quote(piece.last, piece.codec))
            for report in piece.reports:
                self._add_report(report)
            for batch in piece.batches:
                self.rows += batch.num_rows
                self.writer.write(self._with_file(batch, document))
        if self.rejects:
            self.rejects.end_document()

    def _add_report(self, report: Report) -> None:
        if isinstance(report, Skipped):
            self.skipped[report.name, report.parent] += 1
            return
        if isinstance(report, InvalidRecord):
            self.invalid_records += 1
            self.outside_errors -= report.error_count
        else:
            self.outside_errors += 1
            self.summary.add(report)
        if self.rejects:
            self.rejects.add(report)

    def _with_file(self, batch: pyarrow.RecordBatch, document: Document) -> pyarrow.RecordBatch:
        if not self.arguments.file_column:
            return batch
        name = os.fsencode(document.name).decode(errors="replace")
        return batch.append_column(self.arguments.file_column, pyarrow.repeat(name, batch.num_rows))

    def conclude(self, file_count: int) -> None:
        say(f"wrote {counted(self.rows, 'row')} from {counted(file_count, 'file')} to {self.arguments.output}")
        say_skipped(self.skipped)
        if self.invalid_records:
            done = "dropped" if self.arguments.on_invalid == "drop" else "kept"
            say(f"{done} {counted(self.invalid_records, 'invalid record')}")
        if self.outside_errors:
            say(f"went on past {counted(self.outside_errors, 'error')} outside the records")
        for line in self.summary.table():
            say(line)


def _check_outputs(arguments: Namespace, documents: list[Document]) -> None:
    if arguments.rejects and arguments.on_invalid == "fail":
        raise OSError("--rejects needs --on-invalid drop or keep")
    taken = [*arguments.schema, *map(Path, arguments.paths), *(Path(document.name) for document in documents)]
    for output in filter(None, [arguments.output, arguments.rejects]):
        if output.resolve() in (path.resolve() for path in taken if output.exists() or path is arguments.output):
            raise OSError(f"{output}: the command also reads or writes that file otherwise")
        taken.append(output)


def _table_schema(reader: Reader, file_column: str | None) -> pyarrow.Schema:
    schema = reader.arrow_schema()
    if file_column in schema.names:
        raise ColumnError(f'two columns are named "{file_column}"')
    return schema.append(pyarrow.field(file_column, pyarrow.string())) if file_column else schema


def convert(arguments: Namespace) -> Status:
    new_writer = format_of(arguments.output, arguments.raw_csv)
    schema = schema_of(arguments)
    inputs = find_inputs(arguments.paths, arguments.include)
    if inputs.failures:
        say("\n".join(map(describe, inputs.failures)))
        return Status.USAGE_OR_IO
    documents = inputs.documents
    _check_outputs(arguments, documents)
    request = Request(
        Output.ROWS,
        options_of(arguments, len(documents)),
        arguments.on_invalid,
        arguments.record,
        arguments.column,
        dict(arguments.type),
        with_rejects=bool(arguments.rejects),
        with_skips=True,
    )
    new_reader = partial(schema._reader, request)
    table_schema = _table_schema(new_reader(), arguments.file_column)
    try:
        with ExitStack() as stack:
            rejects = Rejects(stack.enter_context(replacing(arguments.rejects))) if arguments.rejects else None
            output = stack.enter_context(replacing(arguments.output))
            conversion = _Conversion(arguments, stack.enter_context(new_writer(output, table_schema)), rejects)
            work = partial(_read, stack.enter_context(progress_bar(documents)))
            read = stack.enter_context(closing(in_order(documents, arguments.threads, new_reader, work)))
            for document, pieces in read:
                conversion.add_document(document, pieces)
    except (_StoppedError, ColumnError) as error:
        hint = " (--type COLUMN=TYPE)" if "override" in str(error) else ""
        say(describe(error) + hint if isinstance(error, ColumnError) else str(error))
        say(f"{arguments.output} was not written")
        return Status.INVALID
    conversion.conclude(len(documents))
    return Status.VALID
