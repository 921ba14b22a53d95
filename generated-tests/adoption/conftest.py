"""The distribution, and a user's shell in an empty directory outside the checkout."""

import os
from pathlib import Path

import pytest

from adoption.shell import ROOT, Shell
from support.processes import run


@pytest.fixture(scope="session")
def distribution(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("archive")
    archive = run(ROOT / "bin" / "dist", folder).stdout.splitlines()[0]
    run("tar", "-xzf", archive, "-C", folder)
    return Path(archive.removesuffix(".tar.gz"))


@pytest.fixture
def shell(distribution: Path, tmp_path: Path) -> Shell:
    outside = {name: value for name, value in os.environ.items() if not name.startswith(("MAKE", "NO_COLOR"))}
    path = f"{distribution / 'bin'}{os.pathsep}{os.environ['PATH']}"
    user = Shell(tmp_path, outside | {"PATH": path, "XSCREAM": str(distribution), "LC_ALL": "C.UTF-8"})
    user.compile_with("tcc")
    return user
