"""Editing, places and the writer's options, from C."""

import re
from xml.etree import ElementTree

import pytest

from objects.programs import HERE, SHOP
from support.builder import SANITIZED, STRICT, TCC
from support.places import PROGRAMS, REAL, ROOT, TESTS, needs_shared
from support.processes import run

DRIVER = TESTS / "driver"
SUPPORT = (f"-I{PROGRAMS}", f"-I{DRIVER}", DRIVER / "allocator.c", DRIVER / "transcript.c")
INVOICE = ROOT / "schemas" / "examples" / "invoice.xsd"


@pytest.mark.parametrize("source", ["editing.c", "places.c", "all_errors.c"])
def test_promises_hold(generator, builder, source):
    parsers = [generator.parser(SHOP, "--cpp", name="shop"), generator.parser(INVOICE, name="invoice", direct=False)]
    run(builder.program(SANITIZED, parsers, HERE / source, *SUPPORT, *STRICT), cwd=HERE)


def test_the_macros_suit_other_compilers(generator, builder):
    parsers = [generator.parser(SHOP, "--cpp", name="shop"), generator.parser(INVOICE, name="invoice", direct=False)]
    run(builder.program(TCC, parsers, HERE / "editing.c", *SUPPORT), cwd=HERE)
    includes = [f"-I{folder}" for folder in (builder.runtime, PROGRAMS, DRIVER, *(each.directory for each in parsers))]
    run("clang", *STRICT, "-fsyntax-only", *includes, HERE / "editing.c")


def test_a_fifth_parser_cannot_lose_its_defaults_unseen(generator, builder, tmp_path):
    headers = [generator.parser(INVOICE, name=f"p{number}", direct=False).header for number in range(5)]
    user = tmp_path / "user.c"
    user.write_text("".join(f'#include "{header}"\n' for header in headers))
    command = ("gcc", *STRICT, "-fsyntax-only", f"-I{builder.runtime}", user)
    run(*command)
    user.write_text(user.read_text() + "void add(p4_Invoice *bill) { XS_APPEND(NULL, bill->line); }\n")
    assert "only_four_parsers" in run(*command, status=1).stderr


def tags(root):
    return [(element.tag, sorted(element.attrib)) for element in root.iter()]


def with_schema_prefixes(generator, builder, schema, document):
    program = builder.program(TCC, [generator.parser(schema, direct=False)], HERE / "prefixes.c", f"-I{PROGRAMS}")
    text = run(program, document).stdout
    assert tags(ElementTree.fromstring(text)) == tags(ElementTree.parse(document).getroot())
    return text


def test_the_schemas_prefixes(generator, builder):
    text = with_schema_prefixes(generator, builder, SHOP, HERE / "order.xml")
    assert text.count("urn:shop") == 1
    assert re.search(r'<s:order [^>]*xmlns:s="urn:shop"[^>]*><s:id .*<s:kind>o:tea</s:kind>', text)


@needs_shared
@pytest.mark.one_in(2)
@pytest.mark.parametrize("name", ["UBL-Invoice-2.0-Example-NS2.xml", "UBL-Invoice-2.1-Example.xml"])
def test_the_prefixes_of_ubl(generator, builder, name):
    schema = REAL / "ubl21" / "schema" / "maindoc" / "UBL-Invoice-2.1.xsd"
    text = with_schema_prefixes(generator, builder, schema, REAL / "ubl21" / "instances" / name)
    body = text.partition("<cbc:")[2]
    assert set(re.findall(r"<(\w+):", body)) == {"cac", "cbc"}
    assert "xmlns" not in body
