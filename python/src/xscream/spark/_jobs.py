"""What executors do with the parts of a task. The same part always gives the same rows, so a task may be retried."""

import io
import pickle
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self, TypeAlias

import pyarrow

from .. import _native
from .._errors import ColumnError, ValidationError
from .._reader import Options, Output, Reader, Request
from .._schema import OnError, Schema, _pieces
from .._sources import _ZIP, Document, Progress, _decompressor, _zipped
from ._files import Blocks, File
from ._types import widened

Summary: TypeAlias = bytes | str  # or why the file cannot be cut

_HEAD_SIZE = 1 << 20  # in which the root's first child must start
_ERROR_BATCH = 8192

_ERROR_TYPE = pyarrow.schema(
    [
        ("file", pyarrow.string()),
        *((name, pyarrow.int64()) for name in ("line", "column", "offset")),
        *((name, pyarrow.string()) for name in ("path", "kind", "rule", "message", "expected", "found", "declaration")),
    ]
)


@dataclass(frozen=True)
class Part:
    """A whole file, a range that is to be summarised, or a cut."""

    file: File
    start: int
    end: int
    line: int = 1
    state: bytes | None = None  # of a cut

    @classmethod
    def whole(cls, file: File) -> Self:
        return cls(file, 0, file.size)


@lru_cache(maxsize=8)
def _schema_of(pickled: bytes) -> Schema:
    """A worker loads a schema once for all its tasks."""
    schema: Schema = pickle.loads(pickled)
    return schema


def _pickled(schema: Schema) -> bytes:
    if not isinstance(schema, Schema):
        raise TypeError(f"the schema must be an xscream.Schema, and not {type(schema).__name__}")
    return pickle.dumps(schema)


def _documents_in(file: File, blocks: Blocks) -> list[Document]:
    if bytes(blocks.at(0)[: len(_ZIP[0])]) in _ZIP:
        return _zipped(file.name, blocks.stream)
    return [Document(file.name, lambda: nullcontext(blocks))]


class _WantedBytes(io.BufferedIOBase):
    """Gives a parser what it wants next for its cut."""

    def __init__(self, parser: _native.Parser, blocks: Blocks) -> None:
        self._parser = parser
        self._blocks = blocks

    def readinto(self, buffer: Any) -> int:
        offset = self._parser.wanted_offset()
        piece = b"" if offset is None else self._blocks.at(offset)[: len(buffer)]
        buffer[: len(piece)] = piece
        return len(piece)


class _CutDocument(Document):
    """Its stream is neither buffered nor searched for compression."""

    @contextmanager
    def open(self, progress: Progress | None = None) -> Iterator[io.BufferedIOBase]:
        with self.open_stored() as stream:
            assert isinstance(stream, _WantedBytes)
            yield stream


@dataclass(frozen=True)
class RowJob:
    schema: bytes
    request: Request
    on_error: OnError | None
    file_column: str | None

    @classmethod
    def of(cls, schema: Schema, request: Request, on_error: OnError | None, file_column: str | None) -> Self:
        if request.options.get("threads") not in (None, 1):
            raise ValueError("each task has one thread; a smaller split_size gives more tasks")
        return cls(_pickled(schema), replace(request, options=request.options | {"threads": 1}), on_error, file_column)

    def _new_reader(self) -> Reader:
        reader = _schema_of(self.schema)._reader(self.request)
        reader.parser.check_only_records()
        return reader

    def row_type(self) -> pyarrow.Schema:
        row_type = widened(self._new_reader().arrow_schema())
        if self.file_column in row_type.names:
            raise ColumnError(f'two columns are named "{self.file_column}"')
        return row_type.append(pyarrow.field(self.file_column, pyarrow.string())) if self.file_column else row_type

    def uncuttable_column(self) -> str | None:
        return self._new_reader().parser.uncuttable_column()

    def summarize(self, ranges: list[Part]) -> list[Summary]:
        return [self._summarize_range(part) for part in ranges]

    def _summarize_range(self, part: Part) -> Summary:
        with part.file.open() as blocks:
            head = blocks.stream.read(min(part.file.size, _HEAD_SIZE))
            if _decompressor(head) or head.startswith(_ZIP):
                return "it is compressed"
            tables = _schema_of(self.schema)._load(builds_structs=False)
            return _native.summarize(tables, head, part.start, part.end, blocks.at)

    def run(self, parts: list[Part]) -> Iterator[pyarrow.RecordBatch]:
        for_whole_files = lru_cache(self._new_reader)
        row_type = None
        for part in parts:
            reader = for_whole_files() if part.state is None else self._new_reader()
            row_type = row_type or widened(reader.arrow_schema())
            for name, batch in self._read_part(reader, part):
                rows = batch.cast(row_type)
                yield (
                    rows.append_column(self.file_column, pyarrow.repeat(name, len(rows))) if self.file_column else rows
                )

    def _read_part(self, reader: Reader, part: Part) -> Iterator[tuple[str, pyarrow.RecordBatch]]:
        with part.file.open() as blocks:
            if part.state is None:
                for document in _documents_in(part.file, blocks):
                    yield from self._read_document(reader, document)
                return
            reader.parser.start_cut(part.state)
            cut = _CutDocument(part.file.name, lambda: _WantedBytes(reader.parser, blocks))
            try:
                yield from self._read_document(reader, cut)
            except ColumnError as error:
                raise ColumnError(f"{error} (counting the records from line {part.line})") from None
            if not reader.parser.is_cut_unchanged():
                raise part.file.changed()

    def _read_document(self, reader: Reader, document: Document) -> Iterator[tuple[str, pyarrow.RecordBatch]]:
        for _ in _pieces(reader, [document], self.request.options, self.on_error):
            yield from ((document.name, batch) for batch in reader.batches())


@dataclass(frozen=True)
class ErrorJob:
    schema: bytes
    request: Request

    @classmethod
    def of(cls, schema: Schema, options: Options) -> Self:
        with_skips = options.get("on_skip") is not None
        request = Request(Output.NOTHING, options | {"threads": options.get("threads") or 1}, "keep")
        job = cls(_pickled(schema), replace(request, with_skips=with_skips))
        job._new_reader()  # A bad option should be an error of the driver.
        return job

    def _new_reader(self) -> Reader:
        return _schema_of(self.schema)._reader(self.request)

    def row_type(self) -> pyarrow.Schema:
        return _ERROR_TYPE

    def run(self, parts: list[Part]) -> Iterator[pyarrow.RecordBatch]:
        reader = self._new_reader()
        errors: list[ValidationError] = []
        for part in parts:
            with part.file.open() as blocks:
                for document in _documents_in(part.file, blocks):
                    yield from self._check(reader, document, errors)
        if errors:
            yield _take_errors(errors)

    def _check(
        self, reader: Reader, document: Document, errors: list[ValidationError]
    ) -> Iterator[pyarrow.RecordBatch]:
        try:
            for _ in _pieces(reader, [document], self.request.options, errors.append):
                if len(errors) >= _ERROR_BATCH:
                    yield _take_errors(errors)
        except ValidationError as last:
            errors.append(last.with_traceback(None))


def _take_errors(errors: list[ValidationError]) -> pyarrow.RecordBatch:
    columns = [[getattr(error, name) for error in errors] for name in _ERROR_TYPE.names]
    errors.clear()
    return pyarrow.record_batch(columns, _ERROR_TYPE)
