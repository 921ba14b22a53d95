"""Where things are."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
TESTS = ROOT / "generated-tests"
CASES = TESTS / "cases"
PROGRAMS = TESTS / "programs"
WORKLOADS = ROOT / "schemas" / "workloads"
SPLIT = ROOT / "schemas" / "split"
GENERATE_WORKLOAD = ROOT / "tools" / "generate-workload"
GENERATE_SPLIT = ROOT / "tools" / "generate-split"
RUNTIME = ROOT / "runtime-c"
RUNTIME_FOLDERS = (RUNTIME / "include", *sorted((RUNTIME / "src").iterdir()))
COMPILER = ROOT / "bin" / "xscream-compile"
COVERAGE = os.environ.get("XSCREAM_COVERAGE")  # the folder of bin/coverage, while that runs
CACHE = Path(COVERAGE) / "cache" if COVERAGE else ROOT / "build" / "generated-tests"

# Third-party corpora, which may not be copied into the project.
SHARED = Path(os.environ.get("XSCREAM_SHARED", ROOT.parent / "shared")).absolute()
REAL = SHARED / "real"

needs_shared = pytest.mark.skipif(not REAL.is_dir(), reason=f"skipped: there is no {SHARED}; see XSCREAM_SHARED")
