"""Generated code as a product: it builds cleanly everywhere, links with other parsers, and is the same each time."""

import random
import re
import shutil
import tarfile
from contextlib import closing
from pathlib import Path

import pytest

from support.builder import STRICT, TCC, Builder
from support.cases import OWN_GROUPS, REAL_FAMILIES, Group, read_groups
from support.checker import statistics
from support.generator import MODES, Generator, Parser
from support.places import CASES, GENERATE_WORKLOAD, PROGRAMS, ROOT, SHARED, WORKLOADS, needs_shared
from support.processes import run

WORKLOAD_GROUPS = [Group(path.stem, path.name, (str(path),), ()) for path in sorted(WORKLOADS.glob("*.xsd"))]

# What a user's file may include first, with macros such as errno, stdin and st_atime.
SYSTEM_HEADERS = ("assert.h", "errno.h", "limits.h", "math.h", "signal.h", "stdlib.h", "sys/stat.h", "unistd.h")


def check_cleanly(builder: Builder, parsers: list[Parser]) -> None:
    runtime = f"-I{builder.runtime}"
    sources = [source for parser in parsers for source in parser.sources]
    for compiler in ("gcc", "clang"):
        run(compiler, *STRICT, "-fsyntax-only", runtime, *sources)
    user = parsers[0].directory / "user.cc"
    user.write_text("".join(f"#include <{header}>\n" for header in (*SYSTEM_HEADERS, parsers[0].header)))
    for compiler, standard in (("g++", "-std=gnu++11"), ("clang++", "-std=c++20")):
        run(compiler, *STRICT[1:], standard, "-fsyntax-only", runtime, user)


@pytest.mark.one_in(3)
@pytest.mark.parametrize("group", OWN_GROUPS + WORKLOAD_GROUPS + REAL_FAMILIES, ids=lambda group: group.id)
def test_compilers_find_nothing_to_warn_of(generator: Generator, builder: Builder, group: Group) -> None:
    parsers = [generator.parser(*group.arguments, mode=mode) for mode in MODES]
    check_cleanly(builder, parsers)
    for parser in parsers:
        builder.program(TCC, [parser], parser.main, "-Wall", "-Werror")


@needs_shared
@pytest.mark.whole_only
def test_nor_in_parsers_of_w3c_schemas(generator: Generator, builder: Builder, tmp_path: Path) -> None:
    with tarfile.open(SHARED / "conformance" / "xsd-instances.tar.xz") as archive:
        archive.extractall(tmp_path, (each for each in archive if each.name.endswith((".xsd", ".tsv"))), filter="data")
    (table,) = tmp_path.rglob("cases.tsv")
    groups = [group for group in read_groups(table.parent) if not group.cases[0].id.startswith("nist/")]
    for group in random.Random(0).sample(groups, 15):
        check_cleanly(builder, [generator.parser(*group.arguments, mode=mode) for mode in MODES])


@pytest.mark.one_in(2)
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_the_plain_command_builds_a_checker(generator: Generator, compiler: str, tmp_path: Path) -> None:
    """With -O2, since some warnings come only from the optimizer."""
    generator.write(tmp_path, WORKLOADS / "orders.xsd", "--main")
    run(compiler, "-O2", *STRICT, *sorted(tmp_path.glob("*.c")), "-o", tmp_path / "check", "-lm", "-pthread")
    run(GENERATE_WORKLOAD, "orders", "-o", tmp_path / "good.xml")
    run(GENERATE_WORKLOAD, "orders", "--spoil", "-o", tmp_path / "bad.xml")
    assert run("./check", "good.xml", cwd=tmp_path).stdout == ""
    assert re.match(
        r"bad\.xml:\d+:\d+: error: .*\n  at /orders/", run("./check", "bad.xml", status=1, cwd=tmp_path).stderr
    )


def test_the_runtime_is_joined_without_a_clash(generator: Generator, builder: Builder) -> None:
    """Static names, constants and macros must differ between the sources that share a file."""
    checker = generator.parser("--any").directory
    sources = [*sorted(builder.runtime.glob("*.c")), checker / "xs_check.c"]
    for compiler in ("gcc", "clang"):
        run(compiler, *STRICT, "-fsyntax-only", f"-I{builder.runtime}", *sources)


def test_a_directory_has_few_files_and_needs_no_writer(generator: Generator, tmp_path: Path) -> None:
    folder = generator.write(tmp_path / "parser", ROOT / "schemas" / "examples" / "invoice.xsd", "--parallel")
    assert len([file for file in folder.iterdir() if file.name != "xs_parallel.c"]) <= 14
    assert 'gYearMonth"' not in (folder / "invoice_tables.c").read_text(), "the runtime has the built-in types"
    (folder / "xs_write.c").unlink()
    (folder / "reads.c").write_text(
        '#include "invoice.h"\n'
        "int main(void) { return xs_parse_stream(xs_parser_new(&invoice_schema, NULL), stdin) != NULL; }\n"
    )
    run("tcc", *sorted(folder.glob("*.c")), "-o", tmp_path / "reads", "-lm", "-pthread")


def test_two_parsers_link_into_one_program(generator: Generator, tmp_path: Path) -> None:
    folders = [
        generator.write(tmp_path / "runtime", "--runtime"),
        generator.write(tmp_path / "mesh", WORKLOADS / "mesh.xsd", "--no-runtime"),
        generator.write(tmp_path / "track", WORKLOADS / "track.xsd", "--no-runtime", "--mode", "sax"),
    ]
    words = [word for folder in folders for word in (f"-I{folder}", *sorted(folder.glob("*.c")))]
    run("gcc", *STRICT, *words, PROGRAMS / "two_parsers.c", "-o", tmp_path / "both", "-lm", "-pthread")
    run(tmp_path / "both")


def contents(parser: Parser) -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in parser.directory.glob(f"{parser.name}[._]*")}


def test_the_same_input_gives_the_same_bytes(generator: Generator, tmp_path: Path) -> None:
    """In another JVM, whose hash codes differ, and with the schemas in another place."""
    moved = Path(shutil.copytree(CASES, tmp_path / "moved", ignore=shutil.ignore_patterns("*.e*")))
    (tmp_path / "second").mkdir()
    with closing(Generator(tmp_path / "second")) as other:
        for group in OWN_GROUPS + REAL_FAMILIES[:4]:
            arguments = [word.replace(str(CASES), str(moved)) for word in group.arguments]
            first, second = generator.parser(*group.arguments), other.parser(*arguments)
            assert contents(second) == contents(first), group.id


def test_the_header_reads_like_the_schema(generator: Generator) -> None:
    header = generator.parser(WORKLOADS / "orders.xsd", name="po").header.read_text()
    assert (
        """
/* orders.xsd:41 */
struct po_Line {
  xs_string sku;     /* @sku, pattern [A-Z]{2,4}-[0-9]{3,6} */
  xs_string product; /* length 1..120 */
  int32_t quantity;  /* 1..999 */
  xs_decimal price;  /* >= 0, up to 12 digits, up to 2 places */
  bool has_discount;
  int32_t discount;  /* 0..99 */
  bool has_due;
  xs_date due;
  xs_extras private_extras;
};
"""
        in header
    )


def test_a_profile_moves_direct_code_to_where_the_bytes_are(
    generator: Generator, builder: Builder, tmp_path: Path
) -> None:
    """Forty types of forty children are twice what the budget pays for, and the sample uses only the last."""
    children = "".join(f'<element name="n{i}" type="int" minOccurs="0"/>' for i in range(40))
    rows = "".join(
        f'<element name="row{i}" minOccurs="0" maxOccurs="unbounded">'
        f"<complexType><sequence>{children}</sequence></complexType></element>"
        for i in range(40)
    )
    schema, sample = tmp_path / "wide.xsd", tmp_path / "sample.xml"
    schema.write_text(
        '<schema xmlns="http://www.w3.org/2001/XMLSchema">'
        f'<element name="table"><complexType><sequence>{rows}</sequence></complexType></element></schema>'
    )
    sample.write_text(f"<table>{'<row39><n0>1</n0><n39>2</n39></row39>' * 2000}</table>")

    def share(*options: str | Path) -> float:
        return statistics(builder.checker(generator.parser(schema, *options, mode="noapi")), sample)["direct"]

    assert share() < 10
    assert share("--profile", sample) >= 99
