"""Building the programs of this folder and of `examples`."""

from pathlib import Path

from support.builder import SANITIZED, STRICT, Builder, Toolchain
from support.generator import Parser
from support.places import PROGRAMS
from support.processes import run

HERE = Path(__file__).parent
SHOP = HERE / "shop.xsd"
CPP_WARNINGS = (*STRICT[1:], "-Wshadow")


def cpp_program(builder: Builder, parser: Parser, source: Path, *flags: str, toolchain: Toolchain = SANITIZED) -> Path:
    includes = [f"-I{folder}" for folder in (parser.directory, builder.runtime, PROGRAMS)]
    compiled = parser.directory / f"{source.stem}{''.join(flags)}.o"
    run("g++", *toolchain.command[1:], "-std=c++17", *CPP_WARNINGS, *flags, *includes, "-c", source, "-o", compiled)
    return builder.program(toolchain, [parser], compiled, "-lstdc++")
