"""Finds the documents in a source, and opens them, compressed or not."""

import bz2
import gzip
import io
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, Protocol, TypeAlias, cast


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


Source: TypeAlias = str | os.PathLike[str] | bytes | bytearray | memoryview | Readable
Progress: TypeAlias = Callable[[int], object]

USUAL_NAMES = ("*.xml", "*.xsb")

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_TAR_MARK = slice(257, 262)
_DAMAGE = (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)


@dataclass(frozen=True)
class Document:
    name: str
    open_stored: Callable[[], AbstractContextManager[Readable]]
    size: int | None = None  # as stored; only a document that has one can be opened again

    @contextmanager
    def open(self, progress: Progress | None = None) -> Iterator[io.BufferedIOBase]:
        """Its bytes, decompressed. `progress` is told of those that are read as stored."""
        with _naming(self.name), self.open_stored() as stored, ExitStack() as stack:
            stream = io.BufferedReader(_Raw(stored, progress), 1 << 16)
            decompressor = _decompressor(stream.peek())
            if decompressor:
                stream = io.BufferedReader(_Raw(stack.enter_context(decompressor(stream)), None))
            if stream.peek().startswith(_ZIP):
                raise OSError("a zip archive must be a file of its own, and not compressed, piped or in an archive")
            if stream.peek()[_TAR_MARK] == b"ustar" and b"\0" in stream.peek()[: _TAR_MARK.start]:
                raise OSError("a tar archive must be unpacked first")
            yield stream


class _Raw(io.RawIOBase):
    """Makes anything that has read() fit for a BufferedReader, and leaves it open."""

    def __init__(self, stream: Readable, progress: Progress | None) -> None:
        self._stream = stream
        self._progress = progress

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        """Gives enough at once to tell what kind of file it is."""
        size, view = 0, memoryview(buffer)
        while size < min(len(view), _TAR_MARK.stop) and (more := self._read_some(view[size:])):
            size += more
        if self._progress:
            self._progress(size)
        return size

    def _read_some(self, view: memoryview) -> int:
        if isinstance(self._stream, io.FileIO | io.BytesIO):
            return self._stream.readinto(view)
        data = self._stream.read(len(view))
        if isinstance(data, str):
            raise TypeError("the file is open as text; open it with 'rb'")
        view[: len(data)] = data
        return len(data)


def _open_zstd(stream: io.BufferedIOBase) -> Any:
    import pyarrow

    return pyarrow.CompressedInputStream(stream, "zstd")


def _decompressor(head: bytes) -> Callable[[Any], Any] | None:
    if head.startswith(b"\x1f\x8b"):
        return gzip.open
    if head.startswith(b"BZh"):
        return bz2.open
    if head.startswith(b"\xfd7zXZ\0"):
        return lzma.open
    return _open_zstd if re.match(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18", head) else None


@contextmanager
def _naming(name: str) -> Iterator[None]:
    """Each reader has exceptions of its own for damaged data, and none says of which file."""
    try:
        yield
    except (OSError, *_DAMAGE) as error:
        if isinstance(error, OSError) and error.errno is not None:
            error.filename = error.filename or name
            raise
        raise OSError(f"{name}: {error}") from error


def is_wanted(name: str, patterns: Sequence[str]) -> bool:
    """Whether a file of a folder or an archive is a document. macOS adds a "._" file beside each."""
    base = re.sub(r"\.(gz|bz2|xz|zst)$", "", PurePosixPath(name).name.lower())
    return not base.startswith("._") and any(fnmatchcase(base, pattern.lower()) for pattern in patterns)


def _open_member(archive: Callable[[], zipfile.ZipFile], member: zipfile.ZipInfo) -> AbstractContextManager[Readable]:
    try:
        return archive().open(member)
    except RuntimeError as error:  # It is encrypted, or compressed by an unknown method.
        raise OSError(str(error)) from error


def members(
    name: str, archive: Callable[[], zipfile.ZipFile], patterns: Sequence[str]
) -> tuple[list[Document], list[str]]:
    """The documents of a zip archive, and the names of its other files. An only file is a document by any name."""
    with _naming(name):
        files = [member for member in archive().infolist() if not member.is_dir()]
    documents, others = [], []
    for file in files:
        if len(files) == 1 or is_wanted(file.filename, patterns):
            documents.append(Document(f"{name}/{file.filename}", partial(_open_member, archive, file), file.file_size))
        else:
            others.append(f"{name}/{file.filename}")
    return documents, others


def is_zip(path: Path) -> bool:
    """Looking into a pipe would take its bytes."""
    if not path.is_file():
        return False
    with path.open("rb", buffering=0) as file:
        return file.read(len(_ZIP[0])) in _ZIP


def file_document(path: Path) -> Document:
    size = path.stat().st_size
    return Document(str(path), lambda: path.open("rb", buffering=0), size if path.is_file() else None)


def _starts_as_zip(stream: Any) -> bool:
    if not getattr(stream, "seekable", bool)():
        return False
    start = stream.tell()
    head = stream.read(len(_ZIP[0]))
    stream.seek(start)
    return head in _ZIP


def documents_of(source: Source) -> list[Document]:
    """One, unless the source is a zip archive."""
    if isinstance(source, str) and source.lstrip().startswith("<"):
        raise TypeError("a str is taken as a path; give the document itself as bytes")
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        return _zipped(str(path), path) if is_zip(path) else [file_document(path)]
    if isinstance(source, bytes | bytearray | memoryview):
        name, stream = "<bytes>", cast(Readable, io.BytesIO(source))
    elif hasattr(source, "read"):
        name, stream = str(getattr(source, "name", "") or "<stream>"), source
    else:
        raise TypeError(f"a source is a path, bytes or a binary file, and not {type(source).__name__}")
    with _naming(name):
        is_archive = _starts_as_zip(stream)
    return _zipped(name, stream) if is_archive else [Document(name, lambda: nullcontext(stream))]


def _zipped(name: str, file: Any) -> list[Document]:
    with _naming(name):
        archive = zipfile.ZipFile(file)
    documents, _ = members(name, lambda: archive, USUAL_NAMES)
    if not documents:
        raise OSError(f"{name}: the archive has no file named {' or '.join(USUAL_NAMES)}")
    return documents
