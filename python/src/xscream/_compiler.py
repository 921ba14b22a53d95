"""Runs the compiler that the package carries."""

import locale
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ._errors import SchemaError

_HOME = Path(__file__).parent / "java"
JAR = _HOME / "xscream-compiler.jar"

_NEEDS_JAVA = (
    "compiling a schema needs Java 17 or later, but {}. Install one, set JAVA_HOME, "
    "or load an image that Schema.save has written on another machine"
)


@dataclass(frozen=True)
class Compiled:
    image: bytes
    inputs: list[Path]  # every file that was read
    warnings: str


def compile_image(arguments: Sequence[str]) -> Compiled:
    java = _find_java()
    with tempfile.TemporaryDirectory() as folder:
        image, depfile = Path(folder, "image"), Path(folder, "depfile")
        options = [f"@{_HOME / 'jvm.options'}", *os.environ.get("XSCREAM_JAVA_OPTIONS", "").split()]
        command = [java, *options, "-jar", str(JAR), *arguments, f"--image={image}", f"--depfile={depfile}"]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, env=_environment(), check=False)
        messages = done.stderr.decode(errors="replace").strip()
        if "UnsupportedClassVersionError" in messages:
            raise OSError(_NEEDS_JAVA.format(f"{java} is older"))
        if done.returncode:
            raise SchemaError(messages or f"the compiler has ended with status {done.returncode}")
        return Compiled(image.read_bytes(), _prerequisites(depfile.read_text(encoding="utf-8")), messages)


def _find_java() -> str:
    home = os.environ.get("JAVA_HOME", "").strip('"')
    name = str(Path(home, "bin", "java")) if home else "java"
    java = shutil.which(name)
    if not java:
        raise OSError(_NEEDS_JAVA.format(f"{name} was not found"))
    return java


def _environment() -> dict[str, str]:
    """In an ASCII locale, Java cannot open a file whose name is not ASCII."""
    is_ascii = locale.getencoding() in ("ANSI_X3.4-1968", "US-ASCII")
    return {**os.environ, "LC_ALL": "C.UTF-8"} if is_ascii else dict(os.environ)


def _prerequisites(rule: str) -> list[Path]:
    """The compiler gives each a line of its own, in the syntax of Make."""
    names = re.findall(r"^  (.+?)(?: \\)?$", rule, re.MULTILINE)
    return [Path(re.sub(r"\\([# :|])", r"\1", name).replace("$$", "$")).absolute() for name in names]
