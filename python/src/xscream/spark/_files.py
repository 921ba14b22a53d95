"""Finds files in pyarrow's file systems, and reads them at any offset."""

import errno
import logging
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Self, TypeAlias

import pyarrow
from pyarrow.fs import FileInfo, FileSelector, FileSystem, FileType, LocalFileSystem

from .._schema import StrPath
from .._sources import USUAL_NAMES, is_wanted

Paths: TypeAlias = StrPath | Iterable[StrPath]

log = logging.getLogger("xscream.spark")

_NAMES = (*USUAL_NAMES, "*.zip")
_URI = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+:/")
_WILD = re.compile(r"[*?[]")

# A local block should stay in the processor's cache, and a remote one should be worth a request.
_FIRST_BLOCK, _LOCAL_BLOCK, _REMOTE_BLOCK = 16 << 10, 256 << 10, 8 << 20


class Blocks:
    """An open file. Its reads start small, and grow while one follows another."""

    def __init__(self, stream: pyarrow.NativeFile, largest: int) -> None:
        self.stream = stream
        self._largest = largest
        self._buffer = self._block = memoryview(b"")
        self._start = self._position = 0

    def at(self, offset: int) -> memoryview:
        """Some bytes, which last until the next call; none at the end of the file."""
        end = self._start + len(self._block)
        if not self._start <= offset < end:
            size = min(max(4 * len(self._block) if offset == end else 0, _FIRST_BLOCK), self._largest)
            if size > len(self._buffer):
                self._buffer = memoryview(bytearray(size))
            self.stream.seek(offset)
            self._start, self._block = offset, self._buffer[: self.stream.readinto(self._buffer[:size])]
        return self._block[offset - self._start :]

    def read(self, size: int, /) -> bytes:
        """The next bytes, from the first on."""
        data = bytes(self.at(self._position)[:size])
        self._position += len(data)
        return data


@dataclass(frozen=True)
class File:
    """As it was when it was listed."""

    filesystem: FileSystem
    path: str
    name: str  # for errors: the path, or the URI
    size: int
    modified: int | None

    @classmethod
    def of(cls, filesystem: FileSystem, info: FileInfo, prefix: str) -> Self:
        return cls(filesystem, info.path, prefix + info.path, info.size, info.mtime_ns)

    def changed(self) -> OSError:
        return OSError(f"{self.name}: the file has changed since it was listed; call xscream.spark again")

    def _check_unchanged(self) -> None:
        info = self.filesystem.get_file_info(self.path)
        if info.type == FileType.NotFound:
            raise FileNotFoundError(errno.ENOENT, "the file is gone, or this executor cannot reach it", self.name)
        if (info.size, info.mtime_ns) != (self.size, self.modified):
            raise self.changed()

    @contextmanager
    def open(self) -> Iterator[Blocks]:
        """A change is an error, which also takes the place of any other that it may have caused."""
        self._check_unchanged()
        try:
            with self.filesystem.open_input_file(self.path) as stream:
                yield Blocks(stream, _LOCAL_BLOCK if isinstance(self.filesystem, LocalFileSystem) else _REMOTE_BLOCK)
        except Exception:
            self._check_unchanged()
            raise
        self._check_unchanged()


def find_files(paths: Paths, filesystem: FileSystem | None) -> list[File]:
    """In the order of the paths, and by name within each. A file that several name counts once."""
    found: dict[str, File] = {}
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
        files = _files_of(os.fspath(path), filesystem)
        if not files:
            wanted = f"no such file, nor a folder with a file named {' or '.join(_NAMES)}"
            raise FileNotFoundError(errno.ENOENT, wanted, os.fspath(path))
        found |= {file.name: file for file in files}
    if not found:
        raise ValueError("the list of paths is empty")
    return list(found.values())


def _locate(given: str, filesystem: FileSystem | None) -> tuple[FileSystem, str, str]:
    """The file system, the path in it, and what makes a URI of such a path."""
    if filesystem is not None:
        return filesystem, given, ""
    if not _URI.match(given):
        return LocalFileSystem(), Path(given).absolute().as_posix(), ""
    folder, pattern = _split_glob(given)
    filesystem, path = FileSystem.from_uri(folder)
    prefix = folder.removesuffix("/").removesuffix(path)
    return filesystem, "/".join([path, *pattern]), prefix if prefix != folder else ""


def _split_glob(path: str) -> tuple[str, list[str]]:
    """The steps before the first that has a wildcard, joined, and the others."""
    steps = path.split("/")
    fixed = next((index for index, step in enumerate(steps) if _WILD.search(step)), len(steps))
    return "/".join(steps[:fixed]) or "/" * path.startswith("/"), [step for step in steps[fixed:] if step]


def _files_of(given: str, chosen: FileSystem | None) -> list[File]:
    filesystem, path, prefix = _locate(given, chosen)
    files: list[FileInfo] = []
    left_out: list[FileInfo] = []
    for info in _matches(filesystem, path):
        if info.is_file:
            files.append(info)
            continue
        for inner in _listed(filesystem, info.path, recursive=True):
            if inner.is_file:
                (files if is_wanted(inner.base_name, _NAMES) else left_out).append(inner)
    if left_out:
        names = " or ".join(_NAMES)
        log.warning("left out %d file(s) not named %s, such as %s", len(left_out), names, prefix + left_out[0].path)
    return [File.of(filesystem, info, prefix) for info in files]


def _listed(filesystem: FileSystem, folder: str, recursive: bool = False) -> list[FileInfo]:
    return sorted(filesystem.get_file_info(FileSelector(folder, recursive=recursive)), key=lambda info: info.path)


def _matches(filesystem: FileSystem, path: str) -> list[FileInfo]:
    """A path that exists is no glob, whatever its name holds."""
    info = filesystem.get_file_info(path)
    if info.type != FileType.NotFound:
        return [info]
    folder, pattern = _split_glob(path)
    return list(_expand(filesystem, filesystem.get_file_info(folder), pattern)) if pattern else []


def _expand(filesystem: FileSystem, info: FileInfo, pattern: Sequence[str]) -> Iterator[FileInfo]:
    """As in a shell, "**" stands for any number of folders, and no wildcard for a leading dot."""
    if not pattern:
        yield info
    elif info.type == FileType.Directory:
        step = pattern[0]
        if step == "**":
            yield from _expand(filesystem, info, pattern[1:])
        for inner in _listed(filesystem, info.path):
            if inner.base_name.startswith(".") and not step.startswith("."):
                continue
            if step == "**":
                yield from _expand(filesystem, inner, pattern)
            elif inner.base_name == step or fnmatchcase(inner.base_name, step):
                yield from _expand(filesystem, inner, pattern[1:])
