"""A program that keeps running and answers one line with one line, so that a JVM starts only once."""

import subprocess
import tempfile
from pathlib import Path
from typing import Self

ROOT = Path(__file__).resolve().parents[2]
COMPILER = ROOT / "bin" / "xscream-compile"


class Service:
    def __init__(self, *command: str | Path) -> None:
        self._log = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._log, encoding="utf-8"
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._process, self._log:
            self._process.terminate()

    def ask(self, *fields: str | Path) -> str:
        assert self._process.stdin and self._process.stdout
        self._log.seek(0)
        self._log.truncate()
        print(*fields, sep="\t", file=self._process.stdin, flush=True)
        answer: str = self._process.stdout.readline()
        if not answer:
            raise RuntimeError(f"{self._process.args!r} ended early: {self.messages()}")
        return answer

    def messages(self) -> str:
        """What the last request made it print on standard error."""
        self._log.seek(0)
        return self._log.read().decode(errors="replace").strip()
