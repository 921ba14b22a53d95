"""Building programs from generated parsers. What they all share is compiled once, and kept between runs.

The runtime is built from its own sources, and not from the few files that users get. So a change costs only what it
touches, a test can stand in for one part, and coverage has the right lines.
"""

import fcntl
import hashlib
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path

from .generator import Generator, Parser
from .places import CACHE, COVERAGE, ROOT, RUNTIME_FOLDERS, TESTS
from .processes import Word, run


@dataclass(frozen=True)
class Toolchain:
    name: str
    command: tuple[str, ...]
    library_flags: tuple[str, ...] = ()  # for the code that is compiled once
    link_flags: tuple[str, ...] = ("-lm", "-pthread")
    archiver: str = "ar"
    suffix: str = ""  # of programs


_SANITIZE = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-DXS_FORCE_MISSES")

SANITIZED = Toolchain("sanitized", ("gcc", "-g1", *_SANITIZE), ("-O1",))
THREAD_SANITIZED = Toolchain("threads", ("gcc", "-g1", "-fsanitize=thread", "-DREAL_THREADS"))
OPTIMIZED = Toolchain("optimized", ("gcc", "-O2"))
UNSANITIZED = Toolchain("unsanitized", ("gcc", "-O2", "-DXS_FORCE_MISSES"))
TCC = Toolchain("tcc", ("tcc",))

STRICT = ("-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror")

_FEWER_CHECKS = "--checks=-clang-analyzer-*,-bugprone-sizeof-expression"

# Under bin/coverage, this stands in for every other.
_COVERED = Toolchain("covered", ("gcc", "--coverage", "-fprofile-update=atomic", "-DXS_FORCE_MISSES"))


_INCLUDES = [f"-I{folder}" for folder in RUNTIME_FOLDERS]


def _digest(words: Sequence[str], files: Iterable[Path]) -> str:
    contents = [word.encode() for word in words] + [file.name.encode() + b"\0" + _text(file) for file in files]
    return hashlib.sha256(b"\0".join(contents)).hexdigest()


@cache
def _text(file: Path) -> bytes:
    return file.read_bytes()


@cache
def _with_headers(file: Path) -> frozenset[Path]:
    """A source and all of the project's headers that it includes."""
    names = [name.decode() for name in re.findall(rb'#include "(.+)"', _text(file))]
    headers = [
        folder / name for name in names for folder in (file.parent, *RUNTIME_FOLDERS) if (folder / name).exists()
    ]
    return frozenset([file]).union(*map(_with_headers, headers))


def _whole(archive: Path) -> list[Word]:
    """Links every member, so that one can stand in for a part of the runtime."""
    return ["-Wl,--whole-archive", archive, "-Wl,--no-whole-archive"]


class Builder:
    def __init__(self, generator: Generator, workspace: Path) -> None:
        self._workspace = workspace
        self._archives: dict[tuple[str, Toolchain], Path] = {}
        self._programs: dict[tuple[Word | Toolchain, ...], Path] = {}
        self.runtime = generator.write(workspace / "runtime", "--runtime")  # as users get it

    def program(self, toolchain: Toolchain, parsers: Sequence[Parser], *inputs: Word) -> Path:
        """Links parsers with more sources, archives or flags."""
        toolchain = _COVERED if COVERAGE else toolchain
        own: list[Word] = [f"-I{parser.directory}" for parser in parsers]
        own += [source for parser in parsers for source in parser.sources]
        key = (toolchain, *own, *inputs)
        if key not in self._programs:
            program = self._workspace / f"program{len(self._programs)}{toolchain.suffix}"
            runtime = self._archive("runtime", RUNTIME_FOLDERS, toolchain)
            run(*toolchain.command, *_INCLUDES, *own, *inputs, runtime, "-o", program, *toolchain.link_flags)
            self._tidy(parsers, inputs)
            self._programs[key] = program
        return self._programs[key]

    def _tidy(self, parsers: Sequence[Parser], inputs: Sequence[Word]) -> None:
        """bin/lint cannot check the project's programs, since they include generated headers."""
        own = [word for word in inputs if isinstance(word, Path) and word.suffix == ".c" and word.is_relative_to(ROOT)]
        includes = [*_INCLUDES, *(f"-I{parser.directory}" for parser in parsers)]
        includes += [str(word) for word in inputs if str(word).startswith(("-I", "-D"))]
        if own and not COVERAGE:
            run("clang-tidy", "--quiet", _FEWER_CHECKS, *own, "--", "-std=c11", *includes)

    def checker(self, parser: Parser, toolchain: Toolchain = TCC) -> Path:
        return self.program(toolchain, [parser], parser.main)

    def driver(self, parser: Parser, toolchain: Toolchain = SANITIZED) -> Path:
        """The program of `generated-tests/driver`, under sanitizers."""
        return self.with_subject(parser, TESTS / "driver", toolchain)

    def with_subject(self, parser: Parser, folder: Path, toolchain: Toolchain) -> Path:
        """The program in a folder, which knows the parser's schema as `subject`."""
        subject = parser.directory / "subject.c"
        subject.write_text(f'#include "{parser.name}.h"\nconst xs_schema *const subject = &{parser.name}_schema;\n')
        return self.from_folder(folder, toolchain, subject, parsers=[parser])

    def from_folder(self, folder: Path, toolchain: Toolchain, *inputs: Word, parsers: Sequence[Parser] = ()) -> Path:
        """The program in a folder, whose sources are compiled only once."""
        toolchain = _COVERED if COVERAGE else toolchain
        return self.program(toolchain, parsers, *inputs, *_whole(self._archive(folder.name, [folder], toolchain)))

    def _archive(self, name: str, folders: Sequence[Path], toolchain: Toolchain) -> Path:
        if (name, toolchain) not in self._archives:
            home = CACHE / f"{name}-{toolchain.name}"
            archive = self._workspace / f"{home.name}.a"
            home.mkdir(parents=True, exist_ok=True)
            sources = [source for folder in folders for source in sorted(folder.glob("*.c"))]
            archive.unlink(missing_ok=True)
            run(toolchain.archiver, "rcs", archive, *_objects(toolchain, sources, home))
            self._archives[name, toolchain] = archive
        return self._archives[name, toolchain]


def _objects(toolchain: Toolchain, sources: Sequence[Path], home: Path) -> list[Path]:
    """Compiles only the sources that have changed since `home` was filled, or whose headers have.

    Processes share the work: each first passes over what another is compiling, and then waits for it.
    """
    command = [*toolchain.command, *toolchain.library_flags, *_INCLUDES]
    version = run(command[0], "-v")
    words = [*command, version.stdout, version.stderr]
    digests = {source: _digest(words, sorted(_with_headers(source))) for source in sources}
    for patience, source in product((fcntl.LOCK_NB, 0), sources):
        with (home / f"{source.stem}.digest").open("a+") as stamp, suppress(BlockingIOError):
            fcntl.flock(stamp, fcntl.LOCK_EX | patience)
            stamp.seek(0)
            if stamp.read() != digests[source]:
                stamp.truncate(0)
                run(*command, "-c", source, cwd=home)
                stamp.write(digests[source])
    return [home / f"{source.stem}.o" for source in sources]
