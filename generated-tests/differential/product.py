"""Our side: generates checkers, builds them against a runtime that is compiled once, and runs them."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from .service import COMPILER, Service

_TIMEOUT = 60  # seconds, only to end a hang
_PRIVATE_HEADERS = [f"-I{folder}" for folder in sorted((COMPILER.parents[1] / "runtime-c" / "src").iterdir())]


@dataclass(frozen=True)
class Answer:
    verdict: Literal["valid", "invalid", "broken"]
    text: str = ""  # the JSON, or else the messages


class Product(Service):
    def __init__(self, workspace: Path, cc: Sequence[str] = ("tcc",)) -> None:
        super().__init__(COMPILER, "--batch", "-")
        self._cc = cc
        self._runtime = workspace / "runtime"

    def build(self, arguments: Sequence[str | Path], directory: Path) -> Answer:
        """Judges a schema, and if it is valid makes the program `directory / "check"`."""
        generated = self.generate([*arguments, "--main"], directory)
        return self.link([directory], directory / "check") if generated.verdict == "valid" else generated

    def generate(self, arguments: Sequence[str | Path], directory: Path) -> Answer:
        status = self._compile(*arguments, "--no-runtime", "-o", directory)
        return Answer("valid" if status == 0 else "invalid" if status == 1 else "broken", self.messages())

    def link(self, directories: Sequence[Path], program: Path, *more: str | Path) -> Answer:
        """Builds generated directories, with more sources or flags."""
        own = [file for each in directories for file in sorted(each.glob("*.c")) if not file.name.startswith("xs_")]
        command = [
            *self._cc,
            "-I",
            self._runtime,
            *_PRIVATE_HEADERS,
            *more,
            *own,
            self._shared,
            "-o",
            program,
            "-lm",
            "-pthread",
        ]
        result = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
        return Answer("broken" if result.returncode else "valid", result.stderr)

    def _compile(self, *arguments: str | Path) -> int:
        return int(self.ask(*arguments).split("\t")[1])

    @cached_property
    def _shared(self) -> Path:
        """One object with all that is the same for every schema: the runtime, the checker and `schemaless_schema`."""
        if self._compile("--any", "--mode", "sax", "--main", "--parallel", "--name", "schemaless", "-o", self._runtime):
            raise RuntimeError(self.messages())
        (self._runtime / "schemaless_main.c").unlink()
        checker, target = self._runtime / "xs_check.c", self._runtime / "shared.o"
        checker.write_bytes(b"#define xs_parser_new new_hurried_parser\n" + checker.read_bytes())
        sources = [*sorted(self._runtime.glob("*.c")), Path(__file__).with_name("hurried.c")]
        subprocess.run([*self._cc, "-r", "-I", self._runtime, *sources, "-o", target], check=True)
        return target


def check(
    program: Path, options: Sequence[str], documents: Sequence[Path], variables: Mapping[str, str] | None = None
) -> list[Answer]:
    """Runs all documents in one process. If that goes wrong, each gets its own, to blame the right one."""
    try:
        command, environment = [str(program), *options, *map(str, documents)], {**os.environ, **(variables or {})}
        result = subprocess.run(command, env=environment, capture_output=True, timeout=_TIMEOUT, check=False)
        answers = _answers(result, documents, "--json" in options)
        trouble = f"status {result.returncode}: {(result.stderr + result.stdout).decode(errors='replace')[:2000]}"
    except subprocess.TimeoutExpired:
        answers, trouble = None, "it hangs"
    if answers is not None:
        return answers
    if len(documents) == 1:
        return [Answer("broken", trouble)]
    return [answer for document in documents for answer in check(program, options, [document], variables)]


def _answers(result: subprocess.CompletedProcess[bytes], documents: Sequence[Path], json: bool) -> list[Answer] | None:
    """Matches the output with the documents, or gives None if it breaks the checker's contract."""
    messages = result.stderr.decode(errors="replace").split("\n")
    errors = {line.split(":")[0]: line for line in messages if ": error: " in line}
    valid = [document for document in documents if str(document) not in errors]
    lines = result.stdout.decode(errors="replace").split("\n")[:-1]
    if result.returncode != (len(valid) < len(documents)) or len(lines) != len(valid) * json:
        return None
    if any("Sanitizer" in line or "runtime error:" in line for line in messages):
        return None
    printed = dict(zip(valid, lines, strict=False))
    return [
        Answer("invalid", errors[str(document)])
        if str(document) in errors
        else Answer("valid", printed.get(document, ""))
        for document in documents
    ]
