"""A compiled schema, and all that can be done with one."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias, Unpack

from . import _native
from ._cache import image_for
from ._errors import InvalidDataWarning, SchemaError, SchemaWarning, Skipped, ValidationError
from ._reader import OnInvalid, Options, Output, Reader, Request
from ._replace import replacing
from ._sources import Document, Source, documents_of

if TYPE_CHECKING:
    import pyarrow

StrPath: TypeAlias = str | os.PathLike[str]
OnError: TypeAlias = Callable[[ValidationError], object]


class Schema:
    """A compiled XML Schema. Threads may share one, and it pickles.

    A source is a path, bytes or a binary file, which may be compressed with gzip, bzip2, xz or zstd. A zip archive
    stands for all its XML files in turn.
    """

    __module__ = "xscream"

    def __init__(
        self,
        *paths: StrPath,
        catalogs: StrPath | Iterable[StrPath] = (),
        roots: str | Iterable[str] = (),
        xsd: str | None = None,
    ) -> None:
        """Compiles the files with Java, unless the cache has their image. `roots` allows only those elements."""
        if not paths:
            raise TypeError("Schema needs the path of at least one schema")
        catalogs = [catalogs] if isinstance(catalogs, str | os.PathLike) else catalogs
        arguments = [_existing(path) for path in paths]
        arguments += [f"--catalog={_existing(catalog)}" for catalog in catalogs]
        arguments += [f"--root={root}" for root in ([roots] if isinstance(roots, str) else roots)]
        arguments += _version_arguments(xsd)
        compiled = image_for(arguments)
        if compiled.warnings:
            warnings.warn(compiled.warnings, SchemaWarning, stacklevel=2)
        self.__setstate__(compiled.image)

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """Loads what `save` or `xscream-compile --image` has written. This needs no Java."""
        schema = cls.__new__(cls)
        try:
            schema.__setstate__(Path(path).read_bytes())
        except SchemaError as error:
            raise SchemaError(f"{os.fspath(path)}: {error}") from None
        return schema

    def save(self, path: StrPath) -> None:
        """Writes the schema's image."""
        with replacing(Path(path)) as file:
            file.write(self._image)

    def __getstate__(self) -> bytes:
        return self._image

    def __setstate__(self, image: bytes) -> None:
        self._image = image
        self._tables: dict[bool, object] = {}
        self._load(builds_structs=False)

    def _load(self, builds_structs: bool) -> object:
        if builds_structs not in self._tables:
            try:
                self._tables[builds_structs] = _native.load(self._image, builds_structs)
            except ValueError as error:
                raise SchemaError(*error.args) from None
        return self._tables[builds_structs]

    def _reader(self, request: Request) -> Reader:
        return Reader(self._load(request.output != Output.NOTHING), request)

    def _start(self, output: Output, options: Options, **more: Any) -> Reader:
        return self._reader(Request(output, options, with_skips=options.get("on_skip") is not None, **more))

    def validate(self, source: Source, **options: Unpack[Options]) -> None:
        """Raises ValidationError at the first error."""
        for _ in _pieces(self._start(Output.NOTHING, options), documents_of(source), options, None):
            pass

    def errors(self, source: Source, **options: Unpack[Options]) -> list[ValidationError]:
        """Every error, up to one that ends the parse, as malformed XML does."""
        errors: list[ValidationError] = []
        reader = self._start(Output.NOTHING, options, on_invalid="keep")
        for document in documents_of(source):
            try:
                for _ in _pieces(reader, [document], options, errors.append):
                    pass
            except ValidationError as last:
                errors.append(last.with_traceback(None))
        return errors

    def to_dict(self, source: Source, **options: Unpack[Options]) -> dict[str, Any]:
        """The valid document, in the shape of its JSON, with Python's own types."""
        reader, documents = self._start(Output.DOCUMENT, options), documents_of(source)
        if len(documents) > 1:
            raise ValueError(f"the archive has {len(documents)} documents; open one of them with zipfile")
        for _ in _pieces(reader, documents, options, None):
            pass
        return reader.parser.document()

    def records(
        self,
        source: Source,
        record: str,
        *,
        on_invalid: OnInvalid = "fail",
        on_error: OnError | None = None,
        **options: Unpack[Options],
    ) -> Iterator[Any]:
        """Each element whose path ends in `record`, as `to_dict` has it, in bounded memory.

        The whole document is validated. Unless `on_invalid` is "fail", `on_error` gets each validity error, and an
        invalid record is dropped, or kept with its errors under "#errors".
        """
        reader = self._start(Output.DICTS, options, on_invalid=on_invalid, record=record)
        pieces = _pieces(reader, documents_of(source), options, on_error)
        return (made for _ in pieces for made in reader.parser.take_records())

    def read_arrow(
        self,
        source: Source,
        record: str,
        columns: Sequence[str] | Mapping[str, str] | None = None,
        *,
        types: "Mapping[str, str | pyarrow.DataType] | None" = None,
        batch_rows: int = 65536,
        on_invalid: OnInvalid = "fail",
        on_error: OnError | None = None,
        **options: Unpack[Options],
    ) -> "pyarrow.RecordBatchReader":
        """A row for each of the same records.

        A column is a path from the record, as "Amount", "@id" or "../TransactionID"; a dict from name to path names
        them. `types` overrides the types of columns, by path or by name.
        """
        import pyarrow

        if batch_rows < 1:
            raise ValueError(f"batch_rows must be at least 1, and not {batch_rows}")
        reader = self._start(
            Output.ROWS,
            options,
            on_invalid=on_invalid,
            record=record,
            columns=_chosen(columns),
            types=types or {},
            batch_rows=batch_rows,
        )
        pieces = _pieces(reader, documents_of(source), options, on_error)
        batches = (batch for _ in pieces for batch in reader.batches())
        return pyarrow.RecordBatchReader.from_batches(reader.arrow_schema(), batches)


def _existing(path: StrPath) -> str:
    """An absolute path is the same key in any directory, and is never taken for an option."""
    Path(path).stat()
    return str(Path(path).absolute())


def _version_arguments(xsd: str | None) -> list[str]:
    if xsd not in (None, "1.0", "1.1"):
        raise ValueError(f'xsd must be "1.0", "1.1" or None, but is {xsd!r}')
    return [f"--xsd={xsd}"] if xsd else []


def _chosen(columns: Sequence[str] | Mapping[str, str] | None) -> list[tuple[str, str | None]] | None:
    if isinstance(columns, Mapping):
        return [(path, name) for name, path in columns.items()]
    if isinstance(columns, str):
        return [(columns, None)]
    return None if columns is None else [(path, None) for path in columns]


def _pieces(
    reader: Reader, documents: Sequence[Document], options: Options, on_error: OnError | None
) -> Iterator[None]:
    """Pauses after each piece. Errors that nobody has asked for end in a warning."""
    on_skip = options.get("on_skip")
    first, count = None, 0
    for document in documents:
        for reports in reader.read(document):
            for report in reports:
                if isinstance(report, Skipped) and on_skip:
                    on_skip(report)
                elif isinstance(report, ValidationError) and on_error:
                    on_error(report)
                elif isinstance(report, ValidationError):
                    first, count = first or report, count + 1
            yield
    if count:
        message = f"went on past {count:,} error(s), which on_error would get; the first is {first}"
        warnings.warn(message, InvalidDataWarning, stacklevel=3)
