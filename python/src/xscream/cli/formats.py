"""Writes batches as Parquet, Arrow, CSV or JSON lines."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, Protocol

import pyarrow
import pyarrow.compute
import pyarrow.csv
import pyarrow.parquet

from .spelling import as_json, as_text

# Batches of small files gather until they are worth a row group.
_GROUP_BYTES = 4 << 20
_GROUP_BATCHES = 256

_FORMULA = r"^(\s*[=+\-@]|[\t\r])"


class Writer(Protocol):
    def write(self, batch: pyarrow.RecordBatch, /) -> object: ...


class _Gatherer:
    def __init__(self, write: Callable[[pyarrow.RecordBatch], object]) -> None:
        self._write = write
        self._batches: list[pyarrow.RecordBatch] = []
        self._size = 0

    def write(self, batch: pyarrow.RecordBatch) -> None:
        self._batches.append(batch)
        self._size += batch.get_total_buffer_size()
        if self._size >= _GROUP_BYTES:
            self.flush()
        elif len(self._batches) == _GROUP_BATCHES:
            self._batches = [pyarrow.concat_batches(self._batches)]

    def flush(self) -> None:
        if self._batches:
            self._write(pyarrow.concat_batches(self._batches) if len(self._batches) > 1 else self._batches[0])
        self._batches, self._size = [], 0


@contextmanager
def _gathering(write: Callable[[pyarrow.RecordBatch], object]) -> Iterator[Writer]:
    gatherer = _Gatherer(write)
    yield gatherer
    gatherer.flush()


@contextmanager
def _parquet(file: BinaryIO, schema: pyarrow.Schema) -> Iterator[Writer]:
    with pyarrow.parquet.ParquetWriter(file, schema) as writer, _gathering(writer.write_batch) as gatherer:
        yield gatherer


@contextmanager
def _arrow(file: BinaryIO, schema: pyarrow.Schema) -> Iterator[Writer]:
    with pyarrow.ipc.new_file(file, schema) as writer, _gathering(writer.write_batch) as gatherer:
        yield gatherer


@contextmanager
def _ndjson(file: BinaryIO, schema: pyarrow.Schema) -> Iterator[Writer]:
    def write(batch: pyarrow.RecordBatch) -> None:
        lines = as_json(batch.to_struct_array(), pyarrow.field("", pyarrow.struct(schema)))
        file.write(b"\n".join([*lines.cast(pyarrow.large_binary()).to_pylist(), b""]))

    with _gathering(write) as gatherer:
        yield gatherer


def _cells(name: str, field: pyarrow.Field, array: Any, is_raw: bool) -> Iterator[tuple[str, Any]]:
    """A struct gives a column for each member, and a list is JSON text."""
    types = pyarrow.types
    if types.is_struct(field.type):
        for member, values in zip(field.type, array.flatten(), strict=True):
            yield from _cells(f"{name}/{member.name}", member, values, is_raw)
        return
    if types.is_list(field.type):
        array = as_json(array, field)
    elif types.is_binary(field.type) or types.is_dictionary(field.type):
        array = as_text(array)
    is_text = types.is_string(array.type) or types.is_large_string(array.type)
    if is_text and not is_raw:
        array = pyarrow.compute.replace_substring_regex(array, _FORMULA, r"'\1", max_replacements=1)
    # The name of an attribute stays as it is, since a bare name calls nothing.
    is_safe = is_raw or not re.match(_FORMULA, name) or re.fullmatch(r"@[\w.-]+", name)
    yield name if is_safe else f"'{name}", array


def _flat(batch: pyarrow.RecordBatch, is_raw: bool) -> pyarrow.RecordBatch:
    columns = zip(batch.schema, batch.columns, strict=True)
    names, arrays = zip(
        *(cell for field, array in columns for cell in _cells(field.name, field, array, is_raw)), strict=True
    )
    return pyarrow.record_batch(list(arrays), names=names)


@contextmanager
def _csv(is_raw: bool, file: BinaryIO, schema: pyarrow.Schema) -> Iterator[Writer]:
    header = _flat(pyarrow.RecordBatch.from_pylist([], schema), is_raw).schema
    with (
        pyarrow.csv.CSVWriter(file, header) as writer,
        _gathering(lambda batch: writer.write_batch(_flat(batch, is_raw))) as gatherer,
    ):
        yield gatherer


def format_of(path: Path, raw_csv: bool) -> Callable[[BinaryIO, pyarrow.Schema], AbstractContextManager[Writer]]:
    formats: dict[str, Callable[[BinaryIO, pyarrow.Schema], AbstractContextManager[Writer]]] = {
        ".parquet": _parquet,
        ".arrow": _arrow,
        ".csv": partial(_csv, raw_csv),
        ".ndjson": _ndjson,
        ".jsonl": _ndjson,
    }
    if path.suffix.lower() not in formats:
        raise OSError(f"{path}: the output's name must end in one of {', '.join(formats)}")
    return formats[path.suffix.lower()]
