"""CMake as projects use it, file names that Make gives a meaning, and the archive's manual."""

import re
from pathlib import Path

from adoption.shell import Shell

SCHEMA = '<schema xmlns="http://www.w3.org/2001/XMLSchema">{}</schema>'
ELEMENT = SCHEMA.format('<element name="a"/>')

LIBRARY = """
add_library(reader STATIC reader.cpp)
xscream_generate(TARGET reader SCHEMAS ../search.xsd)
install(TARGETS reader EXPORT readers)
install(EXPORT readers DESTINATION lib)
export(EXPORT readers FILE readers.cmake)
"""

READER = """#include "search_xsd.h"
int check() { return xs_parse(xs_parser_new(&search_xsd_schema, nullptr), "<a/>", 4) != nullptr; }
"""


def project(shell: Shell, folder: str, languages: str, text: str) -> None:
    (shell.directory / folder).mkdir(exist_ok=True)
    heading = f"cmake_minimum_required(VERSION 3.21)\nproject(p {languages})\n" if languages else ""
    shell.write(f"{folder}/CMakeLists.txt", heading + text)


def test_cpp_project_with_sibling_directories_installs_a_whole_library(shell: Shell) -> None:
    shell.compile_with("gcc")
    shell.write("search.xsd", ELEMENT)
    shell.write("main.cpp", "int check();\nint main() { return check(); }\n")
    program = "add_executable(main ${CMAKE_CURRENT_LIST_DIR}/../main.cpp)\ntarget_link_libraries(main reader)\n"
    project(shell, ".", "CXX", "add_subdirectory(first)\nadd_subdirectory(second)\nadd_subdirectory(third)")
    project(shell, "first", "", "find_package(xscream 0.1 REQUIRED)")
    project(shell, "second", "", "find_package(xscream REQUIRED)" + LIBRARY)
    project(shell, "third", "", program)
    shell.write("second/reader.cpp", READER)
    shell.run("cmake -B out -G Ninja && ninja -C out && out/third/main && cmake --install out --prefix local")

    project(shell, "user", "CXX", "include(../local/lib/readers.cmake)\n" + program)
    shell.run("rm -r out && cmake -S user -B out -G Ninja && ninja -C out && out/main")


def test_every_later_version_serves(shell: Shell) -> None:
    shell.run('mkdir -p runtime-c/include && cp -r "$XSCREAM/cmake" .')
    shell.write("runtime-c/include/xscream.h", "#define XS_VERSION 2003004\n")
    shell.write("cmake/xscream-config.cmake", "")
    wishes = {"0.1": 1, "2.3.4 EXACT": 1, "2.3 EXACT": 0, "2.4": 0, "1...<3": 1, "1...2.3.4": 1, "1...<2.3.4": 0}
    finds = (f'find_package(xscream {wish} QUIET PATHS "{shell.directory}" NO_DEFAULT_PATH)' for wish in wishes)
    project(shell, "user", "NONE", "".join(find + '\nmessage("found ${xscream_FOUND}")\n' for find in finds))
    assert re.findall(r"found (\d)", shell.run("cmake -S user -B out")) == [str(found) for found in wishes.values()]


def test_make_follows_odd_file_names(shell: Shell) -> None:
    names = [f"a{character}b.xsd" for character in ":%|"]
    for name in names:
        shell.write(name, SCHEMA.format(""))
    shell.write("main.xsd", SCHEMA.format("".join(f'<include schemaLocation="./{name}"/>' for name in names)))
    shell.write("Makefile", "done:\n\txscream-compile main.xsd --no-runtime -o out --depfile d --stamp $@\n-include d")
    shell.run("make")
    for name in names:
        shell.run(f"touch done && make --question && touch -d tomorrow '{name}'")
        shell.run("make --question", status=1)
        shell.run(f"touch -d yesterday '{name}'")
    shell.run("rm a?b.xsd")
    shell.run("make --question", status=1)


def test_ninja_follows_odd_file_names(shell: Shell) -> None:
    name = "a:b%c?xsd=1"
    shell.write(name, ELEMENT)
    shell.write("main.xsd", SCHEMA.format(f'<include schemaLocation="./{name}"/>'))
    rule = "rule x\n  command = xscream-compile $in --no-runtime -o out --depfile d\n  depfile = d\n  restat = 1\n"
    shell.write("build.ninja", rule + "build out/main.h: x main.xsd\n")
    shell.run("ninja")
    assert "xscream-compile" in shell.run(f"touch -d tomorrow '{name}' && ninja -n")


def test_the_archive_has_no_dead_link(distribution: Path) -> None:
    links = [
        page.parent / target
        for page in distribution.rglob("*.md")
        for target in re.findall(r"\]\((?!\w+:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []
