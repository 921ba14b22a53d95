"""Running the program of `generated-tests/driver`, which fails if two ways to parse a document differ."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .builder import Builder
from .generator import Generator
from .processes import Word, run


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
        direct, tables = (drive(self.builder.driver(parser), documents, [*self.flags, *flags]) for parser in parsers)
        for document, with_direct, without in zip(documents, direct, tables, strict=True):
            assert with_direct == without, f"direct code changes the result of {document}"
            assert without.padded.direct_bytes == 0
        return direct
