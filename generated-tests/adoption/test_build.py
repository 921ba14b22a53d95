"""When builds run the compiler, and what the archive holds."""

from pathlib import Path

import pytest

from adoption.shell import Shell

PROJECT = """
cmake_minimum_required(VERSION 3.21)
project(two C)
find_package(xscream REQUIRED)
add_executable(two two.c)
xscream_generate(TARGET two SCHEMAS invoice.xsd)
xscream_generate(TARGET two SCHEMAS other.xsd NAME second MODE noapi)
"""

PROGRAM = """
#include "invoice.h"
#include "second.h"
int main(void) {
  xs_parser *first = xs_parser_new(&invoice_schema, NULL), *second = xs_parser_new(&second_schema, NULL);
  return xs_parse_file(first, "invoice.xml") || xs_parse(second, "<a/>", 4);
}
"""


@pytest.mark.one_in(2)
@pytest.mark.parametrize("tool", ["Unix Makefiles", "Ninja"])
def test_cmake_regenerates_for_a_changed_include_and_nothing_else(shell: Shell, tool: str) -> None:
    shell.compile_with("gcc")
    shell.copy_examples()
    shell.write("other.xsd", '<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="a"/></schema>')
    shell.write("CMakeLists.txt", PROJECT)
    shell.write("two.c", PROGRAM)
    build = "cmake --build out --parallel 2"
    shell.run(f"cmake -B out -G '{tool}' && {build} && out/two")

    assert "Generating the parser" not in shell.run(f"touch two.c invoice.xml && cmake -B out && {build}")
    touched = shell.run(f"touch money.xsd && {build}")
    assert "parser invoice" in touched
    assert "parser second" not in touched
    assert "Building" not in touched
    assert "Generating the parser" not in shell.run(build)

    shell.run(f"sed -i s/EUR/GBP/ money.xsd && {build}")
    shell.run("out/two", status=1)


def test_make_goes_on_when_an_include_is_renamed(shell: Shell) -> None:
    shell.copy_examples()
    shell.run("mv money.xsd 'my $#.xsd' && sed -i 's/money.xsd/my $%23.xsd/' invoice.xsd")
    shell.write("Makefile", "done:\n\txscream-compile invoice.xsd -o out --depfile d --stamp $@\n-include d\n")
    shell.run("make && make --question && touch my*")
    shell.run("make --question", status=1)
    shell.run("mv my* new.xsd && sed -i 's/my .*xsd/new.xsd/' invoice.xsd && make && make --question")


def test_depfile_lists_all_that_was_read(shell: Shell) -> None:
    shell.copy_examples()
    shell.write("names", "invoice_Line = Line\n")
    shell.write("catalog", '<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog"/>')
    shell.run("xscream-compile invoice.xsd -o out --depfile d --names names --catalog catalog --profile invoice.xml")
    rule = shell.run("cat d").replace("\\\n", "").splitlines()[0]
    assert rule.split() == ["out/invoice.h:", "invoice.xsd", "money.xsd", "catalog", "invoice.xml", "names"]


def test_another_runtime_is_a_compile_error(shell: Shell) -> None:
    shell.copy_examples()
    shell.run("xscream-compile invoice.xsd -o out && sed -i 's/define XS_VERSION /&9/' out/xscream.h")
    assert "another version of the xscream runtime" in shell.run("cc -c out/invoice_tables.c", status=1)


def test_versions_agree(shell: Shell) -> None:
    shell.write("v.cmake", 'include("$ENV{XSCREAM}/cmake/xscream-version.cmake")\nmessage("${xscream_VERSION}")')
    assert shell.run("xscream-compile --version") == "xscream-compile " + shell.run("cmake -P v.cmake")


def test_classes_come_from_the_archive(shell: Shell) -> None:
    loaded = shell.run("XSCREAM_JAVA_OPTIONS=-Xlog:class+load xscream-compile --version")
    assert "xscream.cli.Main source: shared objects file" in loaded


def test_completion_offers_options_and_modes(shell: Shell, distribution: Path) -> None:
    def complete(*words: str) -> str:
        line = " ".join(("xscream-compile", *words))
        return shell.run(
            f"source {distribution}/completion/xscream-compile.bash; COMP_LINE='{line}' COMP_WORDS=({line});"
            f" COMP_CWORD={len(words)}; _complete_xscream-compile 2>/dev/null; echo ${{COMPREPLY[@]}}"
        ).strip()

    assert complete("--dep") == "--depfile"
    assert complete("--mode", "s") == "sax"
