"""Where things are, and how to run a step."""

import os
import subprocess
import sys
from pathlib import Path

BENCH = Path(__file__).resolve().parent.parent
ROOT = BENCH.parent
TOOLS = ROOT / "tools"
WORKLOAD_SCHEMAS = ROOT / "schemas" / "workloads"
PROBE_SCHEMAS = ROOT / "schemas" / "suite"
XMLRPC_SCHEMA = ROOT / "schemas" / "xmlrpc" / "xmlrpc.xsd"
SOAP_SCHEMA = ROOT / "schemas" / "soap" / "graph.xsd"
SHARED = Path(os.environ.get("XSCREAM_SHARED", ROOT.parent / "shared")).resolve()
REAL, FEEDS, GROW = SHARED / "real", SHARED / "feeds", SHARED / "grow"
PUBLISHED = BENCH / "results" / "performance.json"
OUT = ROOT / "build" / "bench"
JOBS = int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", os.cpu_count() or 1))


def call(*command: str | Path) -> None:
    """Standard output is kept for the report."""
    subprocess.run(command, check=True, stdout=sys.stderr)
