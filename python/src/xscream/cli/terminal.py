"""What the command says on standard error, and its exit statuses."""

import sys
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum

from tqdm import tqdm

from .._errors import SchemaError
from .._sources import Document, Progress

_SHOWN_NAMES = 10


class Status(IntEnum):
    VALID = 0
    INVALID = 1
    USAGE_OR_IO = 2


def printable(text: str) -> str:
    """No name or content of a file may steer the terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\n" else " " if c.isspace() else "?" for c in text)


def say(text: str) -> None:
    """Keeps clear of the progress bar."""
    tqdm.write(printable(text), file=sys.stderr)


def show(text: str) -> None:
    """The same on standard output."""
    tqdm.write(text, file=sys.stdout)


def describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"xscream: error: {error.filename}: {error.strerror}"
    if isinstance(error, SchemaError) and "error: " in str(error):
        return str(error)
    return f"xscream: error: {str(error) or 'out of memory'}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def say_skipped(skipped: Counter[tuple[str, str]]) -> None:
    """It counts each name under the name of its parent."""
    if skipped:
        say(f"skipped {counted(skipped.total(), 'unknown name')}:")
    for (name, parent), count in skipped.most_common(_SHOWN_NAMES):
        say(f"{count:7,}  {name} in {parent}")
    if len(skipped) > _SHOWN_NAMES:
        say(f"         and {counted(len(skipped) - _SHOWN_NAMES, 'other kind')}")


@contextmanager
def progress_bar(documents: Sequence[Document]) -> Iterator[Progress | None]:
    """Only on a terminal. Any thread may move it."""
    if not sys.stderr.isatty():
        yield None
        return
    sizes = [document.size for document in documents if document.size is not None]
    lock = threading.Lock()
    with tqdm(
        total=sum(sizes) if len(sizes) == len(documents) else None, unit="B", unit_scale=True, leave=False
    ) as bar:

        def move(size: int) -> None:
            with lock:
                bar.update(size)

        yield move
