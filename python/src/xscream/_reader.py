"""Feeds documents to a native parser, a piece at a time, which also lets Python answer signals."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict, get_args

from . import _native
from ._errors import ColumnError, InvalidRecord, Skipped, ValidationError
from ._sources import Document, Progress

if TYPE_CHECKING:
    import pyarrow

OnInvalid: TypeAlias = Literal["fail", "drop", "keep"]
Report: TypeAlias = ValidationError | Skipped | InvalidRecord

_COLUMN_RULES = ("record", "column", "column-type")


class Options(TypedDict, total=False):
    """The parser's options. A number that is left out, None or 0 has the default of the C API."""

    skip_unknown: bool
    on_skip: Callable[[Skipped], object] | None
    threads: int | None
    max_errors: int | None  # in one document; unlike in C, there is no limit by default
    max_depth: int | None
    max_entity_expansion: int | None
    max_name_size: int | None
    max_markup_size: int | None
    max_value_size: int | None
    max_attributes: int | None
    max_memory: int | None
    max_assertion_steps: int | None
    max_assertion_memory: int | None


class Output(IntEnum):
    """As parser_output in native.h."""

    NOTHING = 0
    DOCUMENT = 1
    DICTS = 2
    ROWS = 3


@dataclass(frozen=True)
class Request:
    output: Output
    options: Options
    on_invalid: OnInvalid = "fail"
    record: str = ""
    columns: list[tuple[str, str | None]] | None = None  # each a path and a name
    types: Mapping[str, object] = field(default_factory=dict)
    batch_rows: int = 0
    with_rejects: bool = False  # whether an InvalidRecord has its JSON
    with_skips: bool = False


@dataclass(frozen=True)
class _Batch:
    parser: _native.Parser
    capsule: object

    def __arrow_c_array__(self, requested_schema: object = None) -> tuple[object, object]:
        return self.parser.__arrow_c_schema__(), self.capsule


def _numbers(options: Options) -> dict[str, int]:
    numbers = {}
    for name, value in options.items():
        if name not in Options.__annotations__:
            raise TypeError(f"there is no option {name!r}; the parser's are {', '.join(Options.__annotations__)}")
        if name == "on_skip" or value is None:
            continue
        if not isinstance(value, int) or value < 0:
            raise ValueError(f"{name} must be a whole number from 0, and not {value!r}")
        numbers[name] = value
    return numbers


class Reader:
    """Takes any number of documents, one after another."""

    def __init__(self, schema: object, request: Request) -> None:
        if request.on_invalid not in get_args(OnInvalid):
            raise ValueError(f"on_invalid must be 'fail', 'drop' or 'keep', and not {request.on_invalid!r}")
        numbers = _numbers(request.options)
        try:
            self.parser = _native.Parser(
                schema,
                request.output,
                numbers,
                request.on_invalid,
                request.record,
                request.columns,
                [(path, str(column_type)) for path, column_type in request.types.items()],
                request.batch_rows,
                request.with_rejects,
                request.with_skips,
            )
        except ValueError as error:
            raise ColumnError(*error.args) from None
        self._piece = memoryview(bytearray(self.parser.piece_size()))
        self._is_in_document = False

    def read(self, document: Document, progress: Progress | None = None) -> Iterator[list[Report]]:
        """Gives the reports of each piece, whose records are then ready. Raises the error that ends the parse."""
        self._give_up_document()
        self._is_in_document = True
        with document.open(progress) as stream:
            while self._is_in_document:
                size = stream.readinto(self._piece)
                goes_on = self.parser.feed(self._piece[:size]) if size else self.parser.finish()
                self._is_in_document = size > 0
                reports = [_report(document, *parts) for parts in self.parser.take_reports()]
                last = None if goes_on else reports.pop()
                yield reports
                if isinstance(last, ValidationError):
                    raise _exception(last)

    def _give_up_document(self) -> None:
        if self._is_in_document:
            self.parser.finish()
            self.parser.take_reports()
            self.parser.take_records()
            while self.parser.take_batch():
                pass

    def batches(self) -> "Iterator[pyarrow.RecordBatch]":
        """Those that are full."""
        import pyarrow

        while capsule := self.parser.take_batch():
            yield pyarrow.record_batch(_Batch(self.parser, capsule))

    def arrow_schema(self) -> "pyarrow.Schema":
        import pyarrow

        return pyarrow.schema(self.parser)


def _report(document: Document, kind: str, *parts: Any) -> Report:
    if kind == "record":
        return InvalidRecord(*parts)
    arguments: list[Any] = [*parts, document.name]
    return ValidationError(*arguments) if kind == "error" else Skipped(*arguments)


def _exception(error: ValidationError) -> Exception:
    if error.kind == "memory":
        return MemoryError(f"{error.place}: {error.message}")
    return ColumnError(f"{error.file}: {error.message}") if error.rule in _COLUMN_RULES else error
