"""Running the program of `generated-tests/driver`, which fails if two ways to parse a document differ."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .builder import SANITIZED, UNSANITIZED, Builder, Toolchain
from .generator import Generator
from .processes import Word, run

_LARGE_DOCUMENT = 65536  # as in driver.c


@dataclass(frozen=True)
class Transcript:
    text: str
    direct_bytes: int = field(compare=False)
    steps: int = field(compare=False)  # at each of which a miss was forced

    def lines(self, *kinds: str) -> list[str]:
        return [line for line in self.text.split("\n") if line.partition(" ")[0] in kinds]

    @property
    def accepted(self) -> bool:
        return bool(self.lines("accepted"))

    @property
    def errors(self) -> list[str]:
        """Those that `on_error` got, or else the one returned."""
        return [line.partition(" ")[2] for line in self.lines("error") or self.lines("rejected")]

    @property
    def json(self) -> str:
        return "".join(line.partition(" ")[2] for line in self.lines("json"))


@dataclass(frozen=True)
class Outcome:
    """The four trials of one document, in the driver's order."""

    first_error: Transcript
    all_errors: Transcript
    padded: Transcript
    padded_all_errors: Transcript


def read_outcomes(output: str, count: int) -> list[Outcome]:
    transcripts = [Transcript(**json.loads(line)) for line in output.split("\n")[:-1]]
    assert len(transcripts) == 4 * count
    return [Outcome(*transcripts[start : start + 4]) for start in range(0, len(transcripts), 4)]


def drive(program: Path, documents: Sequence[Path], flags: Sequence[str] = ()) -> list[Outcome]:
    return read_outcomes(run(program, *flags, *documents).stdout, len(documents))


def _toolchain_for(documents: Sequence[Path], flags: Sequence[str]) -> Toolchain:
    """All 200 places of a large document are too slow for the sanitizers, which see it in the sample."""
    is_sampled = any(flag.startswith(("--places", "--large-places")) for flag in flags)
    is_large = any(document.stat().st_size > _LARGE_DOCUMENT for document in documents)
    return UNSANITIZED if is_large and not is_sampled else SANITIZED


@dataclass(frozen=True)
class Rig:
    """Drives a schema's parsers with direct code and the split, and with neither."""

    generator: Generator
    builder: Builder
    flags: Sequence[str] = ()  # for every run of the driver

    def outcomes(
        self, arguments: Sequence[Word], mode: str, documents: Sequence[Path], flags: Sequence[str] = ()
    ) -> list[Outcome]:
        """Gives the outcomes with direct code, having checked that those without it are the same."""
        parsers = [
            self.generator.parser(*arguments, "--parallel", mode=mode),
            self.generator.parser(*arguments, mode=mode, direct=False),
        ]
        flags = [*self.flags, *flags]
        toolchain = _toolchain_for(documents, flags)
        direct, tables = (drive(self.builder.driver(parser, toolchain), documents, flags) for parser in parsers)
        for document, with_direct, without in zip(documents, direct, tables, strict=True):
            assert with_direct == without, f"direct code changes the result of {document}"
            assert without.padded.direct_bytes == 0
        return direct
