"""The C runtime, as python/native exposes it."""

from typing import Any, final

VERSION: int

def load(image: bytes, builds_structs: bool, /) -> object:
    """A capsule that owns the schema. A damaged image raises ValueError."""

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
