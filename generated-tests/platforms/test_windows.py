"""What only Windows does: its launcher, its text mode and its file names."""

import shutil
from pathlib import Path

import pytest

from support.builder import STRICT
from support.generator import Generator
from support.places import ROOT
from support.processes import run

from .machines import WINE

pytestmark = [pytest.mark.platforms, pytest.mark.usefixtures("wine")]

STAND_IN_FOR_JAVA = """#include <stdio.h>
int main(int count, char **words) {
  for (int i = 1; i < count; i++) puts(words[i]);
  return 7;
}
"""


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def test_the_launcher_finds_java_and_passes_everything_on(tmp_path: Path) -> None:
    home, jdk = tmp_path / "xscream (x86)", tmp_path / "my jdk"
    for folder in (home / "bin", home / "lib", jdk / "bin"):
        folder.mkdir(parents=True)
    shutil.copy(ROOT / "bin" / "xscream-compile.cmd", home / "bin")
    (tmp_path / "java.c").write_text(STAND_IN_FOR_JAVA)
    run("x86_64-w64-mingw32-gcc", tmp_path / "java.c", "-o", jdk / "bin" / "java.exe")

    def launch(*variables: str, status: int) -> str:
        command = ["wine", "cmd", "/c", "bin\\xscream-compile.cmd", "my schema.xsd", "-o", "out"]
        result = run(*WINE, "JAVA_HOME=", *variables, *command, status=status, cwd=home)
        return result.stdout + result.stderr

    assert "is not built" in launch(status=2)
    (home / "lib" / "xscream-compiler.jar").touch()
    assert "Java 17 or later is needed" in launch(status=2)
    lib = windows_path(home / "bin") + "\\..\\lib\\"
    words = [f"@{lib}jvm.options", "-Xmx1g", "-jar", f"{lib}xscream-compiler.jar", "my schema.xsd", "-o", "out"]
    for java in ("JAVA_HOME={}", 'JAVA_HOME="{}"', "WINEPATH={}\\bin"):
        assert launch(java.format(windows_path(jdk)), "XSCREAM_JAVA_OPTIONS=-Xmx1g", status=7).splitlines() == words


def test_the_checker_reads_any_name_and_any_byte(generator: Generator, tmp_path: Path) -> None:
    """It is built as users build it, with windows.h in the midst of the joined runtime."""
    folder = generator.write(tmp_path / "parser", "--any", "--main", "--parallel")
    checker = folder / "check.exe"
    run("x86_64-w64-mingw32-gcc", *STRICT, *sorted(folder.glob("*.c")), "-o", checker)
    (tmp_path / "данные 量.xml").write_bytes("<a>\u0a0d\u011a</a>".encode("utf-16"))  # with CR LF and Ctrl-Z as bytes
    (tmp_path / "итог.xsb").write_text("old")
    windows = [*WINE, "LC_ALL=C.UTF-8", "wine", checker]
    run(*windows, "--binary", "итог.xsb", "данные 量.xml", cwd=tmp_path)
    assert sorted(file.name for file in tmp_path.iterdir()) == ["parser", "данные 量.xml", "итог.xsb"]
    for name in ("итог.xsb", "данные 量.xml"):
        found = run("sh", "-c", f'"$@" --json - <"{name}"', "sh", *windows, cwd=tmp_path)
        assert "\u0a0d\u011a" in found.stdout
