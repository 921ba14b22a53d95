"""Commands as a user types them."""

import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "schemas" / "examples"

_TIMEOUT = 600  # seconds, only to end a hang


@dataclass
class Shell:
    """A directory to work in, under `home`, and the variables of its commands."""

    home: Path
    variables: dict[str, str]

    def __post_init__(self) -> None:
        self.directory = self.home / "a project"
        self.directory.mkdir()
        (self.home / "tools").mkdir()
        self.variables["PATH"] = f"{self.home / 'tools'}{os.pathsep}{self.variables['PATH']}"

    def compile_with(self, compiler: str) -> None:
        """Makes `cc` this compiler without optimization, which would take most of the tests' time."""
        wrapper = self.home / "tools" / "cc"
        wrapper.write_text(f'#!/bin/sh\nexec {shutil.which(compiler)} "$@" -O0\n')
        wrapper.chmod(0o755)
        self.variables["CC"] = "cc"

    def write(self, name: str, text: str) -> None:
        (self.directory / name).write_text(text, encoding="utf-8")

    def copy_examples(self) -> None:
        shutil.copytree(EXAMPLES, self.directory, dirs_exist_ok=True)

    def run(self, command: str, status: int | None = 0) -> str:
        """Gives both output streams. The command must exit with `status`, unless that is None."""
        result = subprocess.run(
            ["bash", "-c", command],
            cwd=self.directory,
            env=self.variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=_TIMEOUT,
            check=False,
        )
        assert status in (None, result.returncode), f"status {result.returncode} from {command}\n{result.stdout}"
        return result.stdout
