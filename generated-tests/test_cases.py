"""Every case gives its verdict and its expected output, in every mode and every way, with direct code on and off."""

from itertools import groupby

import pytest

from support.cases import Case, Group, read_groups
from support.driver import Outcome, Rig
from support.generator import MODES
from support.places import CASES

GROUPS = [group for folder in sorted(CASES.iterdir()) for group in read_groups(folder)]


def outcomes_of(rig: Rig, group: Group, mode: str) -> dict[Case, Outcome]:
    found = {}
    for flags, alike in groupby(group.cases, lambda case: case.flags):
        cases = list(alike)
        outcomes = rig.outcomes(group.arguments, mode, [case.instance for case in cases], flags)
        found.update(zip(cases, outcomes, strict=True))
    return found


@pytest.mark.parametrize("group", GROUPS, ids=lambda group: group.id)
def test_cases(rig: Rig, group: Group) -> None:
    by_mode = {mode: outcomes_of(rig, group, mode) for mode in MODES}
    for case in group.cases:
        errors = by_mode["objects"][case].all_errors.errors
        for mode, outcomes in by_mode.items():
            outcome = outcomes[case]
            assert outcome.first_error.accepted == case.valid, (case.id, mode, errors)
            assert outcome.first_error.errors == errors[:1], (case.id, mode)
            assert outcome.all_errors.errors == errors, (case.id, mode)
