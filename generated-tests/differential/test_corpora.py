"""For each valid document of a corpus, --json holds every element, attribute and value that Xerces-J finds."""

import csv
import os
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import pytest

from .campaign import disagreement
from .judge import Judge
from .product import Product, check
from .service import ROOT

PITFALLS = ROOT / "generated-tests" / "cases" / "pitfalls"
REAL = Path(os.environ.get("XSCREAM_SHARED", ROOT.parent / "shared")).absolute() / "real"

# Valid cases for which Xerces-J has no values to offer.
BEYOND_THE_JUDGE = {
    "large-counts/group.xsd": "it unrolls the group and runs out of memory",
    "keyref-scope/key-from-child.xml": "it sees the keys of only the last child, against Structures 3.11.5",
}


def valid_cases(corpus: Path) -> Iterator[object]:
    """Gives one parameter set for each group of schemas."""
    if not (corpus / "cases.tsv").exists():
        yield pytest.param([], None, [], id=corpus.name, marks=pytest.mark.skip(reason=f"there is no {corpus}"))
        return
    groups = defaultdict(list)
    with (corpus / "cases.tsv").open(encoding="utf-8", newline="") as table:
        for case in csv.DictReader(table, delimiter="\t"):
            if case["expected"] == "valid" and not BEYOND_THE_JUDGE.keys() & {case["schemas"], case["instance"]}:
                groups[case["schemas"], case["catalog"]].append(corpus / case["instance"])
    for (schemas, catalog), documents in groups.items():
        files = [corpus / name for name in schemas.split()]
        yield pytest.param(files, corpus / catalog if catalog else None, documents, id=schemas)


@pytest.fixture(scope="module")
def judge() -> Iterator[Judge]:
    with Judge() as service:
        yield service


@pytest.fixture(scope="module")
def product(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Product]:
    with Product(tmp_path_factory.mktemp("product")) as service:
        yield service


@pytest.mark.parametrize(("schemas", "catalog", "documents"), [*valid_cases(PITFALLS), *valid_cases(REAL)])
def test_json_holds_the_infoset(
    judge: Judge, product: Product, schemas: list[Path], catalog: Path | None, documents: list[Path], tmp_path: Path
) -> None:
    assert judge.load(schemas, catalog) == {"errors": [], "failure": None, "root": None}
    built = product.build([*schemas, *(["--catalog", catalog] if catalog else [])], tmp_path)
    assert built.verdict == "valid", built.text
    for document, answer in zip(documents, check(tmp_path / "check", ["--json"], documents), strict=True):
        ruling = judge.validate(document)
        assert ruling["root"], f"{document}: {ruling}"
        assert disagreement(ruling, answer) is None, document
