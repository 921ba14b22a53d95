"""Every case gives its verdict and its expected output, in every mode and every way, with direct code on and off."""

import re
from itertools import groupby
from pathlib import Path

import pytest

from support.cases import OWN_GROUPS, Case, Group
from support.driver import Outcome, Rig, Transcript
from support.generator import MODES

# Schemas that leave direct code nothing: they have xs:all, counted groups, wildcards or keys at the root.
ENGINE_ONLY = {
    "all/schema.xsd",
    "keys/schema.xsd",
    "pitfalls/choice-order/schema.xsd",
    "pitfalls/disjoint-wildcards/schema.xsd",
    "pitfalls/empty-takes-default/schema.xsd",
    "pitfalls/keyref-scope/schema.xsd",
    "pitfalls/large-counts/group.xsd",
    "pitfalls/nested-counts/schema.xsd",
    "pitfalls/union-order/schema.xsd",
}


def outcomes_of(rig: Rig, group: Group, mode: str) -> dict[Case, Outcome]:
    found = {}
    for flags, alike in groupby(group.cases, lambda case: case.flags):
        cases = list(alike)
        outcomes = rig.outcomes(group.arguments, mode, [case.instance for case in cases], flags)
        found.update(zip(cases, outcomes, strict=True))
    return found


def errors_and_json(transcript: Transcript) -> list[str]:
    return transcript.lines("within", "holds") + transcript.errors + ([transcript.json] if transcript.json else [])


def events(transcript: Transcript) -> list[str]:
    """Leaves out the numbers, which may change with the compiler."""
    lines = transcript.lines("start", "attribute", "text", "end", "comment", "instruction")
    return [re.sub(r" (id|parent|kind|member|enumerator)=\d+", "", line) for line in lines]


def compare(file: Path, lines: list[str], rewrite: bool, required: bool = False) -> None:
    if required or file.exists():
        text = "".join(f"{line}\n" for line in lines)
        if rewrite:
            file.write_text(text, encoding="utf-8")
        assert text == file.read_text(encoding="utf-8"), file


def sampled(group: Group) -> object:
    """The sample has half of the pitfalls, and no group whose documents would take as long as ten others."""
    marks = [pytest.mark.one_in(2)] if group.id.startswith("pitfalls/") else []
    if any(case.instance.stat().st_size > 256 * 1024 for case in group.cases):
        marks.append(pytest.mark.whole_only)
    return pytest.param(group, id=group.id, marks=marks)


@pytest.mark.parametrize("group", [sampled(group) for group in OWN_GROUPS])
def test_cases(rig: Rig, group: Group, pytestconfig: pytest.Config) -> None:
    rewrite = pytestconfig.getoption("rewrite_expected")
    by_mode = {mode: outcomes_of(rig, group, mode) for mode in MODES}
    for case in group.cases:
        objects, sax = (by_mode[mode][case].all_errors for mode in ("objects", "sax"))
        compare(case.instance.with_suffix(".expected"), errors_and_json(objects), rewrite, required=not case.valid)
        compare(case.instance.with_suffix(".events"), events(sax), rewrite)
    for case in group.cases:
        errors = by_mode["objects"][case].all_errors.errors
        for mode, outcomes in by_mode.items():
            outcome = outcomes[case]
            assert outcome.first_error.accepted == case.valid, (case.id, mode, errors)
            assert outcome.first_error.errors == errors[:1], (case.id, mode)
            assert outcome.all_errors.errors == errors, (case.id, mode)
            assert not case.valid or outcome.all_errors == outcome.first_error, (case.id, mode)
    for mode, outcomes in by_mode.items():
        if group.id not in ENGINE_ONLY and "--any" not in group.arguments:
            assert any(outcome.padded.direct_bytes for outcome in outcomes.values()), f"no direct code ran in {mode}"
