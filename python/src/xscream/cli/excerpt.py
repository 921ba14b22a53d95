"""Shows errors with their line of the document and a caret."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import BufferedIOBase

from .._errors import ValidationError
from .._sources import Document
from .terminal import printable

_REACH = 60  # characters on each side of the fault
_WINDOW = 4 * (_REACH + 2)  # bytes that are sure to hold them
_STRIDE = 1 << 18


class Quoter:
    """Reads a document a second time, and only forwards, since it may be compressed."""

    def __init__(self, document: Document, stack: ExitStack) -> None:
        self._document = document
        self._stack = stack
        self._stream: BufferedIOBase | None = None
        self._held = b""  # the last bytes that were read
        self._end = 0
        self._rewinds_left = 8  # Errors at the end of a scope point back into it, mostly in order.

    def quote(self, error: ValidationError, codec: str) -> str:
        """Its whole text, with the line where that can be had."""
        around = None
        if codec and error.line and self._document.size is not None:
            with suppress(OSError, EOFError):
                around = self._around(error.offset)
        excerpt = _excerpt(error.line, *(part.decode(codec, "replace") for part in around)) if around else ""
        return f"{error}{excerpt}"

    def _around(self, offset: int) -> tuple[bytes, bytes] | None:
        start = max(0, offset - _WINDOW)
        if not self._stream or start < self._end - len(self._held):
            if self._document.size is None or not self._rewinds_left:
                return None
            self._rewinds_left -= 1
            self._stack.close()
            self._stream, self._held, self._end = self._stack.enter_context(self._document.open()), b"", 0
        while self._end < offset + _WINDOW and (more := self._stream.read(_STRIDE)):
            self._held = self._held[-_STRIDE:] + more
            self._end += len(more)
        base = self._end - len(self._held)
        return self._held[start - base : offset - base], self._held[offset - base : offset - base + _WINDOW]


@contextmanager
def quoting(document: Document) -> Iterator[Quoter]:
    with ExitStack() as stack:
        yield Quoter(document, stack)


def _cells(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def _excerpt(line: int, before: str, after: str) -> str:
    before, after = re.split(r"[\r\n]", before.lstrip("\ufeff"))[-1], re.split(r"[\r\n]", after)[0]
    before = printable(before if len(before) <= _REACH else "..." + before[-_REACH:])
    after = printable(after if len(after) <= _REACH else after[:_REACH] + "...")
    margin = f"{line:5}"
    return f"\n{margin} | {before}{after}\n{' ' * len(margin)} | {' ' * _cells(before)}^" if before or after else ""
