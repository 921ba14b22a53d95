"""What the benchmarks of the Python package share: an environment of their own, and a page for their figures."""

import argparse
import platform
import re
import subprocess
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

from report.markdown import fill_marked

from .plan import ROOT, SHARED

COMPILER = ROOT / "bin" / "xscream-compile"


def run(*command: str | Path) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, cwd=ROOT / "bench").stdout


def install(programs: Path, requirements: Path) -> None:
    """Makes the environment that has these programs, with the package built from the checkout."""
    run(sys.executable, "-m", "venv", programs.parent)
    pip = (programs / "pip", "install", "--quiet", "--disable-pip-version-check")
    run(*pip, "--requirement", requirements)
    run(*pip, "--no-deps", "--force-reinstall", ROOT)


def machine() -> str:
    processors = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return f"{[*processors, platform.machine()][0]} with Python {platform.python_version()}"


def publish(page: Path, step: str, figures: str) -> None:
    """The page's other figures stay."""
    before, mark, after = page.read_text(encoding="utf-8").partition(f"<!-- begin {step} -->")
    own, end, rest = after.partition("<!-- end -->")
    page.write_text(before + fill_marked(mark + own + end, lambda _: figures) + rest, encoding="utf-8")


def take_steps(
    description: str | None,
    page: Path,
    size: str,
    prepare: Callable[[str], None],
    measurements: Mapping[str, Callable[[], str]],
) -> None:
    """Runs those that the command line names."""
    steps = ["prepare", *measurements]
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("steps", nargs="*", metavar="|".join(steps), help="by default all")
    parser.add_argument("--size", default=size, help="of each feed, for prepare")
    parser.add_argument("--publish", action="store_true", help=f"write the figures into {page.relative_to(ROOT)}")
    options = parser.parse_args()
    if unknown := set(options.steps) - set(steps):
        parser.error(f"there is no step {unknown.pop()}")
    if not (SHARED / "feeds").is_dir():
        print(f"skipped: there is no {SHARED / 'feeds'}; see XSCREAM_SHARED")
        return
    for step in options.steps or steps:
        if step == "prepare":
            prepare(options.size)
            continue
        figures = measurements[step]()
        print(figures)
        if options.publish:
            publish(page, step, figures)
