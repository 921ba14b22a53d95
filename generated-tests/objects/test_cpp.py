"""NAME.hpp and xscream.hpp."""

import re

import pytest

from objects.programs import CPP_WARNINGS, HERE, SHOP, cpp_program
from support.builder import OPTIMIZED
from support.cases import OWN_GROUPS, REAL_FAMILIES
from support.places import PROGRAMS, ROOT
from support.processes import run

COMPILERS = [(compiler, f"-std=c++{year}") for compiler in ("g++", "clang++") for year in (17, 20)]
SYSTEM_HEADERS = ("cerrno", "cmath", "csignal", "cstring", "sys/stat.h", "unistd.h")


@pytest.mark.parametrize("exceptions", ["-fexceptions", "-fno-exceptions"])
def test_promises_hold(generator, builder, tmp_path, exceptions):
    parser = generator.parser(SHOP, "--cpp", name="shop")
    run(cpp_program(builder, parser, HERE / "library.cpp", exceptions), tmp_path / "made.xml", cwd=HERE)


def test_events(generator, builder):
    run(cpp_program(builder, generator.parser(SHOP, "--cpp", name="shop", mode="sax"), HERE / "events.cpp"), cwd=HERE)


def test_clang_tidy_finds_nothing_in_the_header_or_the_example(generator, builder):
    """bin/lint cannot check templates that only a generated header brings to life."""
    example = ROOT / "examples" / "invoices"
    parser = generator.parser(example / "billing.xsd", "--cpp", name="billing")
    checks = ("--checks=-clang-analyzer-*", r"--header-filter=xscream\.hpp")
    flags = ("-std=c++17", *CPP_WARNINGS, f"-I{parser.directory}", f"-I{builder.runtime}")
    run("clang-tidy", "--quiet", *checks, example / "gateway.cpp", "--", *flags)


def test_a_walk_takes_no_more_instructions_than_in_c(generator, builder, tmp_path):
    parser = generator.parser(SHOP, "--cpp", name="shop")
    part = "<part><price>1</price><count/></part>"
    lines = (
        f"<line><price>{n}.25</price><count/>{'<tag>a</tag>' * (n % 4)}{part * (n % 2)}</line>" for n in range(999)
    )
    document, counts = tmp_path / "order.xml", tmp_path / "counts"
    document.write_text(f"<order xmlns='urn:shop'><id>A</id>{''.join(lines)}</order>")

    def measure(program):
        options = ("--tool=callgrind", "--toggle-collect=walk", f"--callgrind-out-file={counts}")
        answer = run("valgrind", *options, program, document).stdout
        return answer, int(re.search(r"^summary: (\d+)", counts.read_text(), re.MULTILINE)[1])

    c_answer, c_count = measure(builder.program(OPTIMIZED, [parser], HERE / "walk.c", f"-I{PROGRAMS}"))
    cpp_answer, cpp_count = measure(cpp_program(builder, parser, HERE / "walk.cpp", toolchain=OPTIMIZED))
    print(f"instructions: {c_count} in C, {cpp_count} in C++")
    assert cpp_answer == c_answer
    assert 10000 < cpp_count <= c_count


def check_cleanly(builder, parser, compiler, standard):
    """Every struct's binding is put to use."""
    header = parser.header.with_suffix(".hpp")
    structs = re.findall(r"binding<(::\w+)> : struct_binding.* value\(", header.read_text())
    user = parser.directory / "user.cpp"
    user.write_text(
        "".join(f"#include <{name}>\n" for name in (*SYSTEM_HEADERS, header))
        + "".join(f"void use(const {name} &field) {{ xscream::value(field); }}\n" for name in structs)
    )
    run(compiler, standard, *CPP_WARNINGS, "-fsyntax-only", f"-I{builder.runtime}", user)


@pytest.mark.one_in(8)
@pytest.mark.parametrize(("compiler", "standard"), COMPILERS)
@pytest.mark.parametrize("group", REAL_FAMILIES, ids=lambda group: group.id)
def test_real_families_are_clean(generator, builder, group, compiler, standard):
    check_cleanly(builder, generator.parser(*group.arguments, "--cpp", direct=False), compiler, standard)


@pytest.mark.one_in(12)
@pytest.mark.parametrize("group", OWN_GROUPS, ids=lambda group: group.id)
def test_the_cases_are_clean(generator, builder, group):
    check_cleanly(builder, generator.parser(*group.arguments, "--cpp", direct=False), *COMPILERS[-1])


@pytest.mark.parametrize(("name", "mode"), [("index", "objects"), ("class", "noapi")])
def test_names_that_the_system_has_taken(generator, builder, tmp_path, name, mode):
    schema = tmp_path / "taken.xsd"
    types = "".join(f'<complexType name="{each}"/>' for each in ("EOF", "NULL", "SIGINT", "P_tmpdir"))
    schema.write_text(f'<schema xmlns="http://www.w3.org/2001/XMLSchema">{types}</schema>')
    parser = generator.parser(schema, "--cpp", name=name, mode=mode)
    assert f"namespace {name}_ {{" in parser.header.with_suffix(".hpp").read_text()
    check_cleanly(builder, parser, *COMPILERS[0])
