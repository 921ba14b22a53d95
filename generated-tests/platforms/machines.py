"""How to build a program for each platform, and how to run it there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from support.builder import STRICT, Toolchain
from support.places import CACHE
from support.processes import Word

HERE = Path(__file__).parent

WINE = ("env", f"WINEPREFIX={CACHE / 'wine'}", "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml=")
BOARD = ("qemu-system-arm", "-machine", "mps2-an385", "-nodefaults", "-nic", "none", "-display", "none")
CORTEX_M = ("-mcpu=cortex-m3", "-mthumb")
VECTORS = "-Wl,--section-start=.vectors=0"


@dataclass(frozen=True)
class Machine:
    toolchain: Toolchain
    command: Callable[[Path, Sequence[str]], list[Word]]  # from a program and its arguments
    places: int = 20  # for the driver
    batch: int = 1000  # how many documents fit on a command line


def _toolchain(name: str, target: str, flags: Sequence[str], link_flags: Sequence[str], suffix: str = "") -> Toolchain:
    command = (f"{target}-gcc", "-O1", *STRICT, "-DXS_FORCE_MISSES", *flags)
    return Toolchain(name, command, ("-O2",), tuple(link_flags), f"{target}-ar", suffix)


def _linux(name: str, target: str, emulator: str) -> Machine:
    toolchain = _toolchain(name, target, ["-DREAL_THREADS"], ["-lm", "-pthread"])
    # Without the path, the target's loader may take the host's own 32-bit C library, and hang in its threads.
    libraries = ["-L", f"/usr/{target}", "-E", f"LD_LIBRARY_PATH=/usr/{target}/lib"]
    return Machine(toolchain, lambda program, words: [emulator, *libraries, program, *words])


def _on_board(program: Path, words: Sequence[str]) -> list[Word]:
    """The program reaches its arguments and its files by semihosting."""
    arguments = ",".join(f"arg={word}" for word in ("driver", *words))
    return [*BOARD, "-semihosting-config", f"enable=on,{arguments}", "-kernel", program]


WINDOWS = Machine(
    _toolchain("windows", "x86_64-w64-mingw32", ["-DREAL_THREADS"], [], ".exe"),
    lambda program, words: [*WINE, "wine", program, *words],
    places=4,
)

MACHINES = [
    _linux("arm64", "aarch64-linux-gnu", "qemu-aarch64"),
    _linux("s390x", "s390x-linux-gnu", "qemu-s390x"),
    _linux("x86", "i686-linux-gnu", "qemu-i386"),
    WINDOWS,
    Machine(
        _toolchain(
            "cortex-m",
            "arm-none-eabi",
            [*CORTEX_M, "-D_POSIX_C_SOURCE=200809L", "-include", "sys/types.h"],  # without it newlib lacks PRIu64
            [str(HERE / "vectors.c"), VECTORS, "--specs=rdimon.specs", "-lm"],
        ),
        _on_board,
        batch=4,
    ),
]
