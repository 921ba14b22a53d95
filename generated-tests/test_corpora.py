"""The third-party corpora, through their own runner."""

import csv
import sys
from pathlib import Path

import pytest

from support.generator import MODES
from support.places import COMPILER, REAL, SHARED, needs_shared
from support.processes import Word, run

pytestmark = needs_shared

CONFORMANCE = SHARED / "conformance"


def failures(corpus: Path, mode: str, folder: Path, *options: Word) -> dict[str, dict[str, str]]:
    table = folder / f"{mode}.tsv"
    fixed = ["--compiler", COMPILER, "--cc", "tcc", "--jobs", "1", "--min-pass", "0", "--failures", table]
    run(sys.executable, CONFORMANCE / "run", corpus, "--mode", mode, *fixed, *options)
    return rows(table)


def rows(table: Path) -> dict[str, dict[str, str]]:
    with table.open(encoding="utf-8", newline="") as lines:
        return {row["id"]: row for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)}


@pytest.mark.one_in(3)
@pytest.mark.parametrize("mode", MODES)
def test_every_real_case_passes(mode: str, tmp_path: Path) -> None:
    assert failures(REAL, mode, tmp_path) == {}


@pytest.mark.one_in(3)
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("corpus", "size"), [("xml", 400), ("xsd-instances", 60)])
def test_documents_of_the_w3c_get_their_verdicts(corpus: str, size: int, mode: str, tmp_path: Path) -> None:
    """NIST's many tests of facets are left to a sample of their own, or they would crowd out the structures."""
    options = ["--sample", str(size), "--only", "^(?!nist/)"]
    failed = failures(CONFORMANCE / f"{corpus}.tar.xz", mode, tmp_path, *options)
    assert failed.keys() <= rows(CONFORMANCE / "doubtful.tsv").keys(), failed


def test_facets_get_their_verdicts(tmp_path: Path) -> None:
    failed = failures(CONFORMANCE / "xsd-instances.tar.xz", "objects", tmp_path, "--sample", "40", "--only", "^nist/")
    assert failed.keys() <= rows(CONFORMANCE / "doubtful.tsv").keys(), failed


def test_schemas_get_their_verdicts(tmp_path: Path) -> None:
    failed = failures(CONFORMANCE / "xsd-schemas.tar.xz", "objects", tmp_path, "--sample", "150")
    assert failed.keys() <= rows(CONFORMANCE / "doubtful.tsv").keys(), failed


NEWER = ("--compile-args", "--xsd 1.1")
REAL_NEWER = SHARED / "real11"


@pytest.mark.parametrize(("corpus", "size"), [("xsd11-instances", 20), ("xsd11-schemas", 30)])
def test_xsd_1_1_gets_its_verdicts(corpus: str, size: int, tmp_path: Path) -> None:
    failed = failures(CONFORMANCE / f"{corpus}.tar.xz", "objects", tmp_path, "--sample", str(size), *NEWER)
    assert failed == {}


@pytest.mark.one_in(3)
@pytest.mark.parametrize("mode", MODES)
def test_real_schemas_of_1_1_need_no_flag(mode: str, tmp_path: Path) -> None:
    assert failures(REAL_NEWER, mode, tmp_path) == {}


@pytest.mark.whole_only
def test_real_schemas_of_1_0_give_the_same_verdicts_as_1_1(tmp_path: Path) -> None:
    assert failures(REAL, "objects", tmp_path, *NEWER) == {}


@pytest.mark.whole_only
def test_onvif_gives_an_element_its_field_before_the_wildcard(generator, builder, tmp_path: Path) -> None:
    onvif = REAL_NEWER / "onvif"
    wsdl = onvif / "wsdl" / "ver10" / "device" / "wsdl" / "devicemgmt.wsdl"
    checker = builder.checker(generator.parser(wsdl, "--catalog", onvif / "catalog.xml", "--xsd", "1.1"))
    document = tmp_path / "request.xml"
    document.write_text(
        '<CreateStorageConfiguration xmlns="http://www.onvif.org/ver10/device/wsdl"><StorageConfiguration type="NFS">'
        "<LocalPath>/clips</LocalPath><Vendor/></StorageConfiguration></CreateStorageConfiguration>"
    )
    assert '"LocalPath": "/clips", "#items": [{"Vendor": {}}]' in run(checker, "--json", document).stdout
