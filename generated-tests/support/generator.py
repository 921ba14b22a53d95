"""Generating parsers, all in one JVM."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

from .places import COMPILER
from .processes import Word

MODES = ("objects", "sax", "noapi")


@dataclass(frozen=True)
class Parser:
    """A generated directory, without the runtime."""

    directory: Path
    name: str

    @property
    def header(self) -> Path:
        return self.directory / f"{self.name}.h"

    @property
    def main(self) -> Path:
        return self.directory / f"{self.name}_main.c"

    @property
    def sources(self) -> list[Path]:
        return sorted(set(self.directory.glob(f"{self.name}*.c")) - {self.main})


class Generator:
    """Keeps one `--batch` process, and makes each parser once."""

    def __init__(self, workspace: Path) -> None:
        self._workspace = workspace
        self._parsers: dict[tuple[str, ...], Parser] = {}
        log = workspace / "messages"
        with log.open("w") as errors:
            self._process = subprocess.Popen(
                [COMPILER, "--batch", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, text=True
            )
        self._log = log.open(encoding="utf-8")

    def close(self) -> None:
        self._process.communicate()
        self._log.close()

    def compile(self, *arguments: Word) -> tuple[int, str]:
        """Runs the compiler with exactly these arguments, and gives its status and its messages."""
        assert self._process.stdin
        assert self._process.stdout
        print(*arguments, sep="\t", file=self._process.stdin, flush=True)
        answer = self._process.stdout.readline()
        messages = self._log.read()
        assert answer, f"the compiler has ended:\n{messages}"
        return int(answer.split("\t")[1]), messages

    def write(self, directory: Path, *arguments: Word) -> Path:
        status, messages = self.compile(*arguments, "-o", directory)
        assert status == 0, messages
        return directory

    def parser(self, *arguments: Word, name: str = "t", mode: str = "objects", direct: bool = True) -> Parser:
        words = (*map(str, arguments), "--name", name, "--mode", mode, *([] if direct else ["--no-direct"]))
        if words not in self._parsers:
            directory = self.write(self._workspace / str(len(self._parsers)), *words, "--main", "--no-runtime")
            self._parsers[words] = Parser(directory, name)
        return self._parsers[words]
