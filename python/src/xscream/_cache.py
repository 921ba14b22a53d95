"""Keeps images between runs, for as long as every file that went into one has the same content."""

import hashlib
import json
import os
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from ._compiler import JAR, Compiled, compile_image
from ._replace import replacing


def image_for(arguments: Sequence[str]) -> Compiled:
    """A cache that is damaged, or cannot be written, only costs time."""
    key = hashlib.sha256(json.dumps([_compiler_digest(), *arguments]).encode()).hexdigest()
    with suppress(OSError, ValueError, LookupError, TypeError, RuntimeError):
        return _read(_folder() / key)
    started = time.time()
    compiled = compile_image(arguments)
    with suppress(OSError, RuntimeError):
        _write(_folder() / key, compiled, started)
    return compiled


def _folder() -> Path:
    if chosen := os.environ.get("XSCREAM_CACHE"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "xscream" / "images"


def _digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


@cache
def _compiler_digest() -> str:
    return _digest(JAR)


def _read(entry: Path) -> Compiled:
    head, _, image = entry.read_bytes().partition(b"\n")
    facts = json.loads(head)
    inputs = {Path(name): digest for name, digest in facts["inputs"]}
    if facts["image"] != hashlib.sha256(image).hexdigest() or any(_digest(file) != inputs[file] for file in inputs):
        raise LookupError(entry)
    return Compiled(image, list(inputs), facts["warnings"])


def _write(entry: Path, compiled: Compiled, started: float) -> None:
    inputs = [(str(file), _digest(file)) for file in compiled.inputs]
    if any(started < file.stat().st_mtime <= time.time() for file in compiled.inputs):
        return  # The compiler may have read an earlier content.
    facts = {"inputs": inputs, "image": hashlib.sha256(compiled.image).hexdigest(), "warnings": compiled.warnings}
    entry.parent.mkdir(parents=True, exist_ok=True)
    with replacing(entry) as file:
        file.write(json.dumps(facts).encode() + b"\n" + compiled.image)
