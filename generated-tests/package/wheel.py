"""Builds the package's wheel, without optimization, and keeps it until its sources change."""

import fcntl
import hashlib
import shutil
import sys
import zipfile
from pathlib import Path

from support.places import CACHE, COMPILER, ROOT
from support.processes import run

_HOME = CACHE / "python"
_SOURCES = ("pyproject.toml", "python/**/*", "cmake/*", "runtime-c/include/*", "runtime-c/src/*/*")

# What pip is told, so that a build takes seconds and fails on a warning.
QUICK_BUILD = (
    "--config-settings=cmake.build-type=None",
    "--config-settings=cmake.define.CMAKE_C_FLAGS=-Wall -Wextra -Werror",
)


def _digest() -> str:
    run(COMPILER, "--version")  # This builds the jar.
    files = [file for pattern in _SOURCES for file in sorted(ROOT.glob(pattern)) if "__pycache__" not in file.parts]
    files.append(ROOT / "build" / "launcher" / "stamp")
    contents = [bytes(file) + file.read_bytes() for file in files if file.is_file()]
    return hashlib.sha256(b"\0".join([sys.version.encode(), *contents])).hexdigest()


def copy_of_wheel(folder: Path) -> Path:
    built, stamp = _HOME / "wheel", _HOME / "digest"
    _HOME.mkdir(parents=True, exist_ok=True)
    with _HOME.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        digest = _digest()
        if not stamp.exists() or stamp.read_text() != digest:
            stamp.unlink(missing_ok=True)
            shutil.rmtree(built, ignore_errors=True)
            options = ["--no-deps", "--no-build-isolation", f"--config-settings=build-dir={_HOME / 'objects'}"]
            run(sys.executable, "-m", "pip", "wheel", *options, *QUICK_BUILD, "--wheel-dir", built, ROOT)
            stamp.write_text(digest)
        (wheel,) = built.glob("*.whl")
        return Path(shutil.copy(wheel, folder))


def unpack(wheel: Path, site: Path) -> Path:
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    return site
