"""Installs the package as its users do, and follows the README and the manual."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from adoption.shell import EXAMPLES, Shell
from adoption.test_manual import BLOCK, follow
from package.wheel import QUICK_BUILD
from support.places import ROOT, TESTS
from support.processes import run


def repository_with_the_sources(folder: Path) -> str:
    for name in (".mvn", "bin", "cmake", "compiler", "python", "runtime-c", "templates"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("target", "build"))
    for name in ("pom.xml", "pyproject.toml", "README.md", "LICENSE", "NOTICE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for words in (("init",), ("add", "."), ("commit", "--message=Everything")):
        run(*git, *words, cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.one_in(2)
@pytest.mark.parametrize("way", ["wheel", "git"])
def test_readme_example_in_a_new_environment(wheel, tmp_path, monkeypatch, way):
    monkeypatch.delenv("PYTHONPATH", raising=False)  # or pip finds the other tests' copy, and installs nothing
    shell = Shell(tmp_path, os.environ | {"XSCREAM_CACHE": str(tmp_path / "cache")})
    run(sys.executable, "-m", "venv", "--without-pip", shell.directory / "new")
    what = wheel if way == "wheel" else repository_with_the_sources(tmp_path / "repository")
    pip = (sys.executable, "-m", "pip", "--python", shell.directory / "new" / "bin" / "python")
    run(*pip, "install", "--no-compile", "--constraint", TESTS / "requirements.txt", *QUICK_BUILD, what)
    shutil.copytree(EXAMPLES, shell.directory / "schemas" / "examples")
    (example,) = [text for language, _, text in BLOCK.findall((ROOT / "README.md").read_text()) if language == "python"]
    shell.write("example.py", example)
    assert "{'issued': datetime.date(2026, 12, 25), 'amount': Decimal('59.70')}" in shell.run(
        "new/bin/python example.py"
    )
    assert shell.run("JAVA_HOME=none new/bin/xscream validate -s schemas/examples/invoice.xsd schemas/*/*.xml") == ""


def test_manual(shell):
    follow("docs/python.md", shell)


def test_every_option_is_listed(xscream, shell):
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    options = set(re.findall(r"--[a-z-]+", shell.run("xscream validate --help && xscream convert --help")))
    assert {each for each in options if not each.startswith(("--max-", "--help"))} <= set(
        re.findall(r"--[a-z-]+", page)
    )
    assert set(xscream.Options.__annotations__) <= set(re.findall(r"`(\w+)`", page))
