"""Building programs from generated parsers. What they all share is compiled once, and kept between runs."""

import fcntl
import hashlib
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .generator import Generator, Parser
from .places import CACHE, COVERAGE, ROOT, TESTS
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
THREAD_SANITIZED = Toolchain("threads", ("gcc", "-g1", "-fsanitize=thread", "-DREAL_THREADS"), ("-O1",))
OPTIMIZED = Toolchain("optimized", ("gcc", "-O2"))
UNSANITIZED = Toolchain("unsanitized", ("gcc", "-O2", "-DXS_FORCE_MISSES"))
TCC = Toolchain("tcc", ("tcc",))

STRICT = ("-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror")

_FEWER_CHECKS = "--checks=-clang-analyzer-*,-bugprone-sizeof-expression"

# Under bin/coverage, this stands in for every other.
_COVERED = Toolchain("covered", ("gcc", "--coverage", "-fprofile-update=atomic", "-DXS_FORCE_MISSES"))


def _digest(words: Sequence[str], files: Sequence[Path]) -> str:
    contents = [word.encode() for word in words] + [file.name.encode() + b"\0" + file.read_bytes() for file in files]
    return hashlib.sha256(b"\0".join(contents)).hexdigest()


def _whole(archive: Path) -> list[Word]:
    """Links every member, so that one can stand in for a part of the runtime."""
    return ["-Wl,--whole-archive", archive, "-Wl,--no-whole-archive"]


class Builder:
    def __init__(self, generator: Generator, workspace: Path) -> None:
        self._workspace = workspace
        self._archives: dict[tuple[str, Toolchain], Path] = {}
        self._programs: dict[tuple[Word | Toolchain, ...], Path] = {}
        self.runtime = generator.write(workspace / "runtime", "--any", "--main", "--parallel", "--name", "unused")
        for file in self.runtime.glob("unused*"):
            file.unlink()

    def program(self, toolchain: Toolchain, parsers: Sequence[Parser], *inputs: Word) -> Path:
        """Links parsers with more sources, archives or flags."""
        toolchain = _COVERED if COVERAGE else toolchain
        own: list[Word] = [f"-I{parser.directory}" for parser in parsers]
        own += [source for parser in parsers for source in parser.sources]
        key = (toolchain, *own, *inputs)
        if key not in self._programs:
            program = self._workspace / f"program{len(self._programs)}{toolchain.suffix}"
            runtime = self._archive("runtime", self.runtime, toolchain)
            run(*toolchain.command, f"-I{self.runtime}", *own, *inputs, runtime, "-o", program, *toolchain.link_flags)
            self._tidy(parsers, inputs)
            self._programs[key] = program
        return self._programs[key]

    def _tidy(self, parsers: Sequence[Parser], inputs: Sequence[Word]) -> None:
        """bin/lint cannot check the project's programs, since they include generated headers."""
        own = [word for word in inputs if isinstance(word, Path) and word.suffix == ".c" and word.is_relative_to(ROOT)]
        includes = [f"-I{self.runtime}", *(f"-I{parser.directory}" for parser in parsers)]
        includes += [str(word) for word in inputs if str(word).startswith(("-I", "-D"))]
        if own and not COVERAGE:
            run("clang-tidy", "--quiet", _FEWER_CHECKS, *own, "--", "-std=c11", *includes)

    def checker(self, parser: Parser, toolchain: Toolchain = TCC) -> Path:
        return self.program(toolchain, [parser], parser.main)

    def driver(self, parser: Parser, toolchain: Toolchain = SANITIZED) -> Path:
        """The program of `generated-tests/driver`, under sanitizers."""
        toolchain = _COVERED if COVERAGE else toolchain
        subject = parser.directory / "subject.c"
        subject.write_text(f'#include "{parser.name}.h"\nconst xs_schema *const subject = &{parser.name}_schema;\n')
        return self.program(toolchain, [parser], subject, *_whole(self._archive("driver", TESTS / "driver", toolchain)))

    def _archive(self, name: str, folder: Path, toolchain: Toolchain) -> Path:
        if (name, toolchain) not in self._archives:
            home = CACHE / f"{name}-{toolchain.name}"
            command = [*toolchain.command, *toolchain.library_flags]
            version = run(command[0], "-v")
            files = [*sorted(self.runtime.glob("*.h")), *sorted(folder.glob("*.[ch]"))]
            archive = home / f"{_digest([*command, version.stdout, version.stderr], files)}.a"
            CACHE.mkdir(parents=True, exist_ok=True)
            with home.with_suffix(".lock").open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                if not archive.exists():
                    self._compile_archive(command, toolchain.archiver, folder, archive)
                # A run on other sources may replace the cached one while this run still links with it.
                self._archives[name, toolchain] = Path(shutil.copy(archive, self._workspace / f"{home.name}.a"))
        return self._archives[name, toolchain]

    def _compile_archive(self, command: Sequence[str], archiver: str, folder: Path, archive: Path) -> None:
        home = archive.parent
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir()
        for source in sorted(folder.glob("*.c")):
            run(*command, f"-I{self.runtime}", "-c", source, cwd=home)
        run(archiver, "rcs", "unfinished.a", *sorted(home.glob("*.o")), cwd=home)
        (home / "unfinished.a").rename(archive)
