"""The C runtime, as python/native exposes it."""

from collections.abc import Callable
from typing import Any, final

VERSION: int

def load(image: bytes, builds_structs: bool, /) -> object:
    """A capsule that owns the schema. A damaged image raises ValueError."""

def summarize(
    schema: object, head: bytes, start: int, end: int, read_at: Callable[[int], memoryview], /
) -> bytes | str:
    """The summary of a range of the file that starts with `head`, or else why that file cannot be cut."""

def compose(summaries: list[bytes], /) -> list[tuple[int, int, int, bytes]] | str:
    """The start, end, first line and state of each cut of a file, or else why it cannot be cut."""

@final
class Parser:
    """One thread uses it at a time. Records or columns that the schema lacks raise ValueError."""

    def __new__(
        cls,
        schema: object,
        output: int,
        options: dict[str, int],
        on_invalid: str,
        record: str,
        columns: list[tuple[str, str | None]] | None,
        overrides: list[tuple[str, str]],
        batch_rows: int,
        with_rejects: bool,
        with_skips: bool,
    ) -> Parser: ...
    def feed(self, piece: memoryview, /) -> bool:
        """False if an error has ended the parse. That is then the last report."""

    def finish(self) -> bool:
        """The same for the end of the document, after which the next may start."""

    def take_reports(self) -> list[tuple[Any, ...]]:
        """Each is "error", "skipped" or "record", and then the first arguments of its class."""

    def take_records(self) -> list[Any]: ...
    def take_batch(self) -> object | None:
        """The capsule of a full batch."""

    def __arrow_c_schema__(self) -> object: ...
    def document(self) -> dict[str, Any]: ...
    def piece_size(self) -> int: ...
    def codec(self) -> str:
        """Python's name for the document's encoding, or "" if an error's offset is none of its text."""

    def uncuttable_column(self) -> str | None:
        """The path of a column for which files must be read whole."""

    def check_only_records(self) -> None:
        """Leaves out the checks that a cut cannot make."""

    def start_cut(self, state: bytes, /) -> None:
        """Makes a new parser of rows, with one thread, read one cut. Each piece must start at the wanted offset."""

    def wanted_offset(self) -> int | None:
        """None if the cut needs no more."""

    def is_cut_unchanged(self) -> bool:
        """After `finish`: whether its bytes were those that have been summarised."""
