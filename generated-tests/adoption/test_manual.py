"""Follows each page of the manual as a reader would.

A block marked `file=NAME` is saved. In a `console` block each line after "$ " is run, and must print the lines below
it, in which "..." stands for anything. A command that is shown without output must succeed.
"""

import re
import shutil

import pytest

from adoption.shell import ROOT, Shell
from support.processes import run

BLOCK = re.compile(r"^```(\w*)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def follow(page: str, shell: Shell) -> None:
    blocks = BLOCK.findall((ROOT / page).read_text(encoding="utf-8"))
    assert any(language == "console" for language, _, _ in blocks)
    for language, file, text in blocks:
        assert file or language != "c", "C that is not saved is not tested"
        if file:
            shell.write(file, text)
        elif language == "console":
            for step in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                type_in(shell, *step.split("\n", 1))


def type_in(shell: Shell, command: str, shown: str) -> None:
    if exported := re.fullmatch(r"export (\w+)=(.*)", command):
        shell.variables[exported[1]] = shell.run(f'printf %s "{exported[2]}"')
        return
    printed = shell.run(command, status=None if shown else 0)
    pattern = ".*".join(map(re.escape, shown.split("...")))
    assert not shown or re.fullmatch(pattern, printed, re.DOTALL), f"$ {command}\n{printed}"


def test_readme_in_a_checkout(shell: Shell) -> None:
    shell.compile_with("gcc")
    for folder in ("bin", "schemas"):
        (shell.directory / folder).symlink_to(ROOT / folder)
    follow("README.md", shell)


@pytest.mark.whole_only
def test_tutorial_with_make_find_package_and_fetch_content(shell: Shell) -> None:
    repository = shell.home / "repository"
    for folder in (".mvn", "bin", "cmake", "compiler", "runtime-c", "templates"):
        shutil.copytree(ROOT / folder, repository / folder, ignore=shutil.ignore_patterns("target", "build"))
    for file in ("pom.xml", "CMakeLists.txt"):
        shutil.copy(ROOT / file, repository)
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for words in (("init", "--initial-branch=main"), ("add", "."), ("commit", "--message=Everything")):
        run(*git, *words, cwd=repository)
    shell.variables["XSCREAM_URL"] = repository.as_uri()
    shell.compile_with("gcc")
    follow("docs/tutorial.md", shell)


def test_build_tools(shell: Shell) -> None:
    shell.compile_with("gcc")
    shell.directory = shell.directory.rename(shell.home / "project")  # $(pkg-config ...) cannot pass on a space.
    follow("docs/build.md", shell)


@pytest.mark.parametrize("name", ["command-line", "mapping", "api", "writing", "images", "xsd11"])
def test_reference(shell: Shell, name: str) -> None:
    follow(f"docs/{name}.md", shell)


def test_business_objects(shell: Shell) -> None:
    shell.compile_with("gcc")  # C++ cannot link what tcc compiles.
    follow("docs/objects.md", shell)


def test_every_option_is_listed(shell: Shell) -> None:
    options = set(re.findall(r"--[a-z-]+", shell.run("xscream-compile --help")))
    options |= set(re.findall(r'\{"(--[a-z-]+)"', (ROOT / "runtime-c/src/checker/xs_check_options.c").read_text()))
    assert options <= set(re.findall(r"--[a-z-]+", (ROOT / "docs/command-line.md").read_text()))


def test_every_rule_is_listed() -> None:
    sources = "".join(file.read_text() for file in ROOT.glob("runtime-c/src/*/*.c"))
    calls = re.findall(r'(?:(?:invalid|malformed)\([\w&>-]+|XS_(?:MALFORMED|INVALID|LIMIT)),\s+"([\w-]+)"', sources)
    assert len(calls) > 30
    assert set(calls) <= set(re.findall(r"`([\w-]+)`", (ROOT / "docs/api.md").read_text()))
