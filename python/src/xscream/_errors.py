"""What can go wrong, and what a parse has to say."""

from dataclasses import astuple, dataclass
from typing import Any


class Error(ValueError):
    """The base of this package's exceptions."""

    __module__ = "xscream"


class SchemaError(Error):
    """A schema does not compile, or an image does not load."""

    __module__ = "xscream"


class ColumnError(Error):
    """The schema has no such record or column, or a column cannot hold a value."""

    __module__ = "xscream"


@dataclass(eq=False)
class ValidationError(Error):
    """A document is malformed, invalid or past a limit."""

    __module__ = "xscream"

    message: str
    rule: str  # a stable word, such as "pattern"
    path: str  # such as /order/item[3]/@id
    line: int  # from 1
    column: int  # from 1, in characters
    offset: int  # from 0, in bytes after decompression
    expected: str  # parts of the message, or empty
    found: str
    declaration: str  # "file:line" in the schema, or empty
    kind: str  # "malformed", "invalid" or "limit"
    file: str

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}:{self.column}" if self.line else self.file

    def __str__(self) -> str:
        declaration = f" ({self.declaration})" if self.declaration else ""
        return f"{self.place}: error: {self.message}" + (f"\n  at {self.path}{declaration}" if self.path else "")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), astuple(self)


@dataclass(frozen=True)
class Skipped:
    """An element, with all that it holds, or an attribute, which `skip_unknown` has left out."""

    __module__ = "xscream"

    name: str  # "{namespace}local" or "local", after "@" for an attribute
    parent: str
    line: int
    column: int
    file: str


@dataclass(frozen=True)
class InvalidRecord:
    """A record has ended, and so many of the last errors are its own."""

    error_count: int
    json: str  # what could be read of it, if that was asked for


class SchemaWarning(UserWarning):
    """The compiler has a remark on a schema that it takes."""

    __module__ = "xscream"


class InvalidDataWarning(UserWarning):
    """A document had errors that neither an exception nor its records show."""

    __module__ = "xscream"
