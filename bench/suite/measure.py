"""Runs cases, and turns what they print into plain records."""

import json
import os
import platform
import random
import re
import shutil
import subprocess
import time
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from .build import PROGRAMS
from .places import OUT, ROOT, call
from .plan import CONTENDERS, Case, Group

COUNTERS = ["bytes", "elements", "allocations", "peak", "structs"]
LIBRARIES = {
    "Expat": "expat",
    "libxml2": "libxml-2.0",
    "pugixml": "pugixml",
    "Xerces-C": "xerces-c",
    "gSOAP": "gsoap",
    "HDF5": "hdf5",
}

Records = dict[str, dict[str, Any]]  # by the case's name: the counters, and `seconds` for one document in each trial


@dataclass(frozen=True)
class Method:
    trials: int  # none only checks the answers
    seconds: float


def plan_line(case: Case) -> str:
    document, contender = case.document, CONTENDERS[case.contender]
    files = (make() if make else "" for make in (document.valid, document.spoiled))
    setup = document.parser, document.single_schema(), document.catalog or "", case.parser or "", document.argument
    return "\t".join(map(str, (case.name, contender.driver, *files, *setup, contender.threads, contender.feed))) + "\n"


def in_one_process(group: Group, method: Method) -> Records:
    plan, results = OUT / "plan.tsv", OUT / "trials.json"
    plan.write_text("".join(map(plan_line, group)))
    if not method.trials:
        call(PROGRAMS / "measure", plan, "0")
        return {}
    flags = [f"repetitions={method.trials}", "enable_random_interleaving=true", "format=json", f"out={results}"]
    command = [str(PROGRAMS / "measure"), *(f"--benchmark_{flag}" for flag in flags), str(plan), str(method.seconds)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    records: Records = {case.name: {"seconds": []} for case in group}
    for run in json.loads(results.read_text())["benchmarks"]:
        if run.get("error_occurred"):
            raise SystemExit(f"bench/run: error: {run['run_name']}: {run['error_message']}")
        if run["run_type"] == "iteration":
            record = records[run["run_name"].partition("/iterations:")[0]]
            record["seconds"].append(float(f"{run['real_time'] / 1e9 / run['documents']:.4g}"))
            record.update({counter: run[counter] for counter in COUNTERS if counter in run})
    return records


def as_programs(group: Group, method: Method) -> Records:
    """Each parse is a process of its own, which reads the file from the page cache."""
    programs = {"objects": PROGRAMS / "checker", "pugixml": PROGRAMS / "pugixml-program"}
    commands = {case.name: (programs[case.contender], case.document.valid()) for case in group if case.document.valid}
    records: Records = {}
    for name, (program, file) in commands.items():
        call("time", "--format=%M", f"--output={OUT / 'peak'}", program, file)
        records[name] = {"seconds": [], "bytes": file.stat().st_size, "peak": 1024 * int((OUT / "peak").read_text())}
    for name in random.sample(list(commands) * method.trials, len(commands) * method.trials):
        start = time.perf_counter()
        call(*commands[name])
        records[name]["seconds"].append(round(time.perf_counter() - start, 6))
    return records


def first_line(*command: str | Path) -> str:
    """Empty if the program or what it is asked about is not installed."""
    if not shutil.which(command[0]):
        return ""
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.partition("\n")[0]


def commit() -> str:
    return first_line("git", "-C", ROOT, "rev-parse", "--short", "HEAD") or "unknown"


def circumstances(method: Method, built_at: str) -> dict[str, Any]:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    versions = {title: first_line("pkg-config", "--modversion", name) for title, name in LIBRARIES.items()}
    versions["xmlrpc-c"] = first_line("xmlrpc-c-config", "--version")
    versions["CodeSynthesis XSD"] = first_line("xsdcxx", "version").rpartition(" ")[2]
    return {
        "date": date.today().isoformat(),
        "commit": built_at,
        "machine": f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores",
        "compiler": first_line(os.environ.get("CC", "cc"), "--version"),
        "libraries": ", ".join(f"{title} {version}" for title, version in versions.items() if version),
        "trials": method.trials,
    }
