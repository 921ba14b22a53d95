"""Installs the packages, generates the parsers and builds the programs."""

import filecmp
import shutil
import subprocess
import sys
from pathlib import Path

from .places import BENCH, JOBS, OUT, ROOT, SOAP_SCHEMA, WORKLOAD_SCHEMAS, XMLRPC_SCHEMA, call
from .plan import CONTENDERS, SPLIT_FAMILIES, SPLIT_WORKLOADS, WORKLOADS, Case

TOOLS = ["default-jdk-headless", "maven", "g++", "libc6-dev", "ninja-build", "cmake", "pkgconf", "time", "python3-venv"]
LIGHT_PACKAGES = ["libbenchmark-dev", "libexpat1-dev", "libxml2-dev", "libpugixml-dev"]
HEAVY_PACKAGES = [
    "libxerces-c-dev",
    "gsoap",
    "libgsoap-dev",
    "xsdcxx",
    "libhdf5-dev",
    "libxmlrpc-core-c3-dev",
]
VARIANTS = {
    "noapi": ["--mode", "noapi"],
    "sax": ["--mode", "sax"],
    "objects": ["--mode", "objects"],
    "tables": ["--mode", "objects", "--no-direct"],
}
GENERATED = OUT / "generated"
PROGRAMS = OUT / "programs"

Jobs = dict[str, list[str]]  # the compiler's arguments for each parser


def install(light: bool) -> None:
    script = 'cd "$0" && source bin/lib/tools.sh && need_packages "$@"'
    call("bash", "-euc", script, ROOT, *TOOLS, *LIGHT_PACKAGES, *([] if light else HEAVY_PACKAGES))


def report_python() -> Path:
    """An interpreter that has the libraries of the report."""
    venv, pins = OUT / "venv", BENCH / "requirements.txt"
    if not (venv / pins.name).exists() or not filecmp.cmp(pins, venv / pins.name, shallow=False):
        call(sys.executable, "-m", "venv", "--clear", venv)
        call(venv / "bin" / "pip", "install", "--quiet", "--disable-pip-version-check", "--requirement", pins)
        shutil.copy(pins, venv)
    return venv / "bin" / "python"


def parser_arguments(stem: str, variant: str, schemas: tuple[Path, ...], catalog: Path | None = None) -> list[str]:
    if variant == "any":
        return ["--any", "--mode", "sax"]
    splits = stem in SPLIT_WORKLOADS or stem.partition("_")[0] in SPLIT_FAMILIES
    split = ["--parallel"] if splits and variant in ("noapi", "objects") else []
    return [*map(str, schemas), *VARIANTS[variant], *split, *(["--catalog", str(catalog)] if catalog else [])]


def parsers_for(cases: list[Case]) -> Jobs:
    """src/structs.cpp always needs the structs of the workloads, and src/tasks three more parsers."""
    jobs = {
        f"{name}_objects": parser_arguments(name, "objects", (WORKLOAD_SCHEMAS / f"{name}.xsd",)) for name in WORKLOADS
    }
    jobs["any"] = parser_arguments("any", "any", ())
    jobs["rpc"] = [str(XMLRPC_SCHEMA), "--root", "methodCall", "--root", "methodResponse"]
    jobs["soap"] = [str(SOAP_SCHEMA), "--root", "Envelope"]
    for case in cases:
        document, variant = case.document, CONTENDERS[case.contender].variant
        if case.parser and variant:
            jobs[case.parser] = parser_arguments(document.parser, variant, document.schemas, document.catalog)
    return jobs


def generate(parsers: Jobs) -> None:
    """The compiler leaves a file alone if its bytes stay the same, so only what has changed is built again."""
    jobs = {name: [*arguments, "--name", name, "--no-runtime"] for name, arguments in parsers.items()}
    jobs["checker"] = [str(WORKLOAD_SCHEMAS / "orders.xsd"), "--main", "--no-runtime"]
    jobs["runtime"] = ["--runtime"]
    GENERATED.mkdir(parents=True, exist_ok=True)
    batch = OUT / "parsers.tsv"
    batch.write_text("".join("\t".join([*job, "-o", str(GENERATED / name)]) + "\n" for name, job in jobs.items()))
    statuses = subprocess.check_output([ROOT / "bin" / "xscream-compile", "--batch", batch], text=True).split()[1::2]
    if statuses != ["0"] * len(jobs):
        sys.exit(f"bench/run: error: not every parser of {batch} could be generated")


def build(cases: list[Case], light: bool) -> None:
    parsers = parsers_for(cases)
    generate(parsers)
    settings = [f"-DGENERATED={GENERATED}", f"-DPARSERS={';'.join(parsers)}", f"-DCOMPLETE={not light}"]
    call("cmake", "-G", "Ninja", "-S", BENCH, "-B", PROGRAMS, *settings, "--log-level=WARNING")
    call("cmake", "--build", PROGRAMS, "--parallel", str(JOBS), "--", "--quiet")
