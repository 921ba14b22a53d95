"""bin/xscream-compile, in a copy of the checkout that has never been built."""

import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
BUILDING = "xscream-compile: building the compiler\n"


@pytest.fixture
def checkout(tmp_path: Path) -> Path:
    copy = tmp_path / "a checkout"
    for folder in (".mvn", "bin", "compiler", "runtime-c", "templates"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("target", "build"))
    shutil.copy(ROOT / "pom.xml", copy)
    (tmp_path / "link").symlink_to("a checkout/bin/xscream-compile")
    return copy


def launch(checkout: Path, *arguments: str, **variables: str) -> subprocess.CompletedProcess[str]:
    """Runs the launcher from outside the checkout, through a relative link."""
    command = ["./link", *arguments]
    return subprocess.run(command, cwd=checkout.parent, env=os.environ | variables, capture_output=True, text=True)


@pytest.mark.whole_only
def test_builds_once_and_again_after_a_change(checkout: Path) -> None:
    extra = checkout / "runtime-c" / "include" / "xs_extra.h"
    extra.write_text("/* Here today. */\n")
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda folder: launch(checkout, "--runtime", "-o", folder), ["one", "two"]))
    assert sorted((run.returncode, run.stdout, run.stderr) for run in runs) == [(0, "", ""), (0, "", BUILDING)]
    assert (checkout.parent / "one" / extra.name).exists()

    extra.unlink()
    assert launch(checkout, "--runtime", "-o", "one").stderr == BUILDING
    assert not (checkout.parent / "one" / extra.name).exists()

    run = launch(checkout, "--runtime", "-o", "größe", LC_ALL="C")
    assert (run.returncode, run.stderr) == (0, "")
    assert (checkout.parent / "größe").is_dir()


def test_says_what_to_install(checkout: Path) -> None:
    run = launch(checkout, "--version", JAVA_HOME=str(checkout / "no-java"))
    assert (run.returncode, run.stdout) == (2, "")
    assert "apt-get install default-jdk-headless maven" in run.stderr
