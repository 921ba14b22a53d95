"""For each valid document of a corpus, --json holds every element, attribute and value that Xerces-J finds."""

from collections.abc import Iterator
from pathlib import Path

import pytest

from . import corpora
from .campaign import disagreement
from .judge import Judge
from .product import Product, check

# Valid cases for which Xerces-J has no values to offer.
BEYOND_THE_JUDGE = {
    "large-counts/group.xsd": "it unrolls the group and runs out of memory",
    "keyref-scope/key-from-child.xml": "it sees the keys of only the last child, against Structures 3.11.5",
}


def is_judged(file: Path) -> bool:
    return not any(map(file.match, BEYOND_THE_JUDGE))


def judged_groups(name: str) -> list[object]:
    groups = [group for group in corpora.groups(name) if all(map(is_judged, group.schemas))]
    absent = pytest.param(None, id=name, marks=pytest.mark.skip(reason=f"there is no {corpora.folder(name)}"))
    return [pytest.param(group, id=group.cases[0].id) for group in groups] or [absent]


@pytest.fixture(scope="module")
def judge() -> Iterator[Judge]:
    with Judge() as service:
        yield service


@pytest.fixture(scope="module")
def product(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Product]:
    with Product(tmp_path_factory.mktemp("product")) as service:
        yield service


@pytest.mark.one_in(2)
@pytest.mark.parametrize("group", [*judged_groups("pitfalls"), *judged_groups("real")])
def test_json_holds_the_infoset(judge: Judge, product: Product, group: corpora.Group, tmp_path: Path) -> None:
    documents = [case.instance for case in group.cases if case.valid and is_judged(case.instance)]
    assert judge.load(group.schemas, group.catalog) == {"errors": [], "failure": None, "root": None}
    built = product.build(group.arguments, tmp_path)
    assert built.verdict == "valid", built.text
    for document, answer in zip(documents, check(tmp_path / "check", ["--json"], documents), strict=True):
        ruling = judge.validate(document)
        assert ruling["root"], f"{document}: {ruling}"
        assert disagreement(ruling, answer) is None, document
