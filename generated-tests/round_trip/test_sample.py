"""A seeded sample. `python3 -m round_trip` runs the whole corpora."""

from pathlib import Path

import pytest

from differential import corpora

from . import invented
from .campaign import Settings, differences, run


@pytest.mark.one_in(2)
@pytest.mark.parametrize(("mode", "seed"), [("objects", 0), ("sax", 100)])
def test_values_survive_every_format(mode: str, seed: int, tmp_path: Path) -> None:
    """Without the third-party corpora, the random cases and the pitfalls remain."""
    groups = [
        *(invented.group(seed + step, tmp_path) for step in range(25)),
        *corpora.groups("real", sample=2, seed=seed),
        *corpora.groups("pitfalls", "^(?!large-counts/)", 8, seed),  # those take Xerces-J all its memory
        *corpora.groups("xsd-instances", "^(?!nist/)", 30, seed),
        *corpora.groups("xsd-instances", "^nist/", 8, seed),
    ]
    report = run(groups, Settings(mode))
    assert not report.failures
    assert report.counts["valid cases"] >= len(groups)
    assert report.counts["written documents that Xerces-J accepts"] > 1.8 * report.counts["valid cases"]


def test_each_way_must_end_as_the_original() -> None:
    valid = {"original": '{"a": 1}', "same": '{"a": 1}', "other": '{"a": 2}', "refused": "!write [type] no"}
    assert [way for way, _ in differences(valid)] == ["other", "refused"]
    invalid = {"original": "!read [type] no", "refused": "!reread [type] no", "accepted": '{"a": 1}'}
    assert [way for way, _ in differences(invalid)] == ["accepted"]
