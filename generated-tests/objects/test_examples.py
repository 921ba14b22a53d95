"""The two examples, on their own schemas and on the standards whose names those borrow."""

import csv
import re
from decimal import Decimal
from xml.etree import ElementTree

import pytest

from objects.programs import cpp_program
from support.builder import SANITIZED, STRICT
from support.places import REAL, ROOT, needs_shared
from support.processes import run

INVOICES, PAYMENTS = ROOT / "examples" / "invoices", ROOT / "examples" / "payments"
UBL = REAL / "ubl21"
PAIN_NAMES = """
pain_GroupHeader32 = pain_Header
pain_PaymentInstructionInformation3 = pain_Batch
pain_CreditTransferTransactionInformation10 = pain_Transfer
pain_PaymentMethod3Code = pain_Method
"""


def accepted(schema, document):
    run("xmllint", "--nonet", "--noout", "--schema", schema, document)
    return ElementTree.parse(document).getroot()


def amount(element, path):
    return Decimal(element.findtext("/".join("{*}" + step for step in path.split("/"))))


def line_of(path, text):
    return path.read_bytes().partition(text.encode())[0].count(b"\n") + 1


def test_the_gateway(generator, builder, tmp_path):
    schema, invoice = INVOICES / "billing.xsd", INVOICES / "tea.xml"
    gateway = cpp_program(builder, generator.parser(schema, "--cpp", name="billing"), INVOICES / "gateway.cpp")
    assert run(gateway, tmp_path, invoice).stdout.splitlines() == [
        f"{invoice}:9: the VAT is 6.55, not 6.56",
        f"{invoice}:6: the sum of VAT is 10.73, not 10.74",
        f"{invoice}:20: the amount due is 104.93, not 104.94",
        "1042: 110.86 due",  # 19% of 34.50 + 4.98 is 7.50
    ]
    written = accepted(schema, tmp_path / "tea.xml")
    assert amount(written, "TaxTotal/TaxAmount") == Decimal("11.68")
    assert [amount(line, "LineExtensionAmount") for line in written.iterfind("{*}InvoiceLine")][2:] == [Decimal("4.98")]
    assert re.match(r".*billing\.xsd:\d+:\d+: ", run(gateway, tmp_path, schema, status=1).stderr)


@needs_shared
def test_the_gateway_on_ubl(generator, builder, tmp_path):
    schema = UBL / "schema" / "maindoc" / "UBL-Invoice-2.1.xsd"
    parser = generator.parser(schema, "--cpp", name="billing", direct=False)
    right, spoiled, folder = UBL / "instances" / "ubl-tc434-example2.xml", tmp_path / "spoiled.xml", tmp_path / "out"
    spoiled.write_bytes(right.read_bytes().replace(b">801.78<", b">810.78<"))
    folder.mkdir()
    assert run(cpp_program(builder, parser, INVOICES / "gateway.cpp"), folder, right, spoiled).stdout.splitlines() == [
        f"{spoiled}:{line_of(spoiled, '>810.78<')}: the amount due is 810.78, not 801.78",
        *["TOSL108: 808.00 due"] * 2,  # 25% of 1460.50 + 4.98 is 366.37
    ]
    assert (folder / right.name).read_bytes() == (folder / spoiled.name).read_bytes()
    assert len(accepted(schema, folder / right.name).findall("{*}InvoiceLine")) == 6


@pytest.fixture(scope="module", params=["ours", pytest.param("pain.001", marks=needs_shared)])
def payer(request, generator, builder, tmp_path_factory):
    schema, options = PAYMENTS / "transfers.xsd", ()
    if request.param != "ours":
        schema, names = REAL / "pain001" / "schema" / "pain.001.001.03.xsd", tmp_path_factory.mktemp("pain") / "names"
        names.write_text(PAIN_NAMES)
        options = ("--names", names)
    parser = generator.parser(schema, *options, name="pain", direct=False)
    return schema, builder.program(SANITIZED, [parser], PAYMENTS / "pay.c", PAYMENTS / "csv.c", *STRICT)


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_payments(payer, tmp_path, encoding, line_end):
    schema, pay = payer
    text = (PAYMENTS / "suppliers.csv").read_text(encoding="utf-8") + '\n"A ""B""",<C>,DE02120300000000202051, 1.10 '
    (tmp_path / "rows.csv").write_text(text, encoding=encoding, newline=line_end)
    run(pay, "rows.csv", "order.xml", cwd=tmp_path)
    order = accepted(schema, tmp_path / "order.xml")
    rows = [(*row[:3], Decimal(row[3])) for row in list(csv.reader(text.splitlines()))[1:] if row]
    assert rows == [
        (*(each.findtext(f".//{{*}}{name}") for name in ("EndToEndId", "Nm", "IBAN")), amount(each, "Amt/InstdAmt"))
        for each in order.iterfind(".//{*}CdtTrfTxInf")
    ]
    assert amount(order, "CstmrCdtTrfInitn/GrpHdr/CtrlSum") == sum(row[3] for row in rows)
    assert order.get("{http://www.w3.org/2001/XMLSchema-instance}schemaLocation").endswith(" payments.xsd")


@pytest.mark.parametrize("unreadable", [[], [b"R,N,DE02120300000000202051,1;5", b"R,N"]])
def test_every_bad_row_is_reported(payer, tmp_path, unreadable):
    good = b"R,N,DE02120300000000202051,1"
    invalid = [b"R,N,no iban,1", b"R,,DE02120300000000202051,-1", b"R,M\xfcller,DE02120300000000202051,1"]
    rows = [row for bad in invalid + unreadable + invalid for row in (good, bad)]
    (tmp_path / "rows.csv").write_bytes(b"\n".join(rows))
    (tmp_path / "order.xml").write_text("the last order")
    messages = run(payer[1], "rows.csv", "order.xml", cwd=tmp_path, status=1).stderr
    assert {int(line.split(":")[1]) for line in messages.splitlines()} == set(range(2, len(rows) + 1, 2))
    assert (tmp_path / "order.xml").read_text() == "the last order"
