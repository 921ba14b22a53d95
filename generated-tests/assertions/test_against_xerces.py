"""Random assertions on random elements get the verdicts of Xerces-J."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import pytest

from differential.judge import ICU, Judge
from support.generator import MODES

from .random_tests import Dice
from .subjects import outcomes, write_document, write_schema

TESTS_IN_A_SCHEMA = 150
ELEMENTS_FOR_A_TEST = 8

pytestmark = pytest.mark.skipif(not ICU.exists(), reason=f"skipped: there is no {ICU}")


@pytest.fixture(scope="module")
def judge() -> Iterator[Judge]:
    with Judge() as service:
        yield service


@pytest.mark.one_in(30)
@pytest.mark.parametrize("seed", range(30))
def test_verdicts(judge: Judge, checker_of, seed: int, tmp_path: Path) -> None:
    dice = Dice(seed)
    tests = [dice.whole_test() for _ in range(TESTS_IN_A_SCHEMA)]
    subjects = [(number + 1, dice.subject()) for number in range(len(tests)) for _ in range(ELEMENTS_FOR_A_TEST)]
    schema = write_schema(tmp_path / "schema.xsd", tests)
    document = write_document(tmp_path / "subjects.xml", subjects)
    assert judge.load([schema], as_xsd11=True) == {"errors": [], "failure": None, "root": None}
    ruling = judge.verdict(document)
    assert not ruling["failure"]
    refused = {int(error.partition(":")[0]) for error in ruling["errors"]}

    ours = outcomes(checker_of(schema, MODES[seed % len(MODES)]), document, len(subjects))
    differences = {
        tests[number - 1]: (outcome, inside)
        for line, ((number, inside), outcome) in enumerate(zip(subjects, ours, strict=True), 1)
        if (outcome == "true") == (line in refused)
    }
    assert not differences, "\n".join(
        f"{test}: {outcome} on {inside}" for test, (outcome, inside) in differences.items()
    )
    counts = Counter(ours)
    assert counts.keys() == {"true", "false"}
    assert min(counts.values()) > len(subjects) / 4
