"""Open content, the wider xs:all and wildcards that compete with elements: verdicts, attribution and order."""

import json
import subprocess
from itertools import count
from pathlib import Path
from xml.etree import ElementTree

import pytest

from differential.dice import Dice
from images.test_images import check_same_tables
from support.cases import Group
from support.generator import MODES
from support.processes import run

from .documents import Author, document
from .schemas import random_schema

SPLIT = ["--threads", "3", "--chunk-size", "200"]
WAYS = [[], ["--feed", "7"], SPLIT]


class Trial:
    """A schema that compiles, and documents for it."""

    def __init__(self, generator, seed: int, folder: Path, size: int) -> None:
        self.schema = folder / "schema.xsd"
        self.arguments = (str(self.schema), "--xsd", "1.1")
        for attempt in count():
            dice = Dice(f"{seed}.{attempt}")
            schema = random_schema(dice)
            self.schema.write_text(schema.text)
            status, messages = generator.compile(*self.arguments, "--image", folder / "image")
            if status:
                assert status == 1, messages
                assert any(rule in messages for rule in ("cos-nonambig", "restrict")), messages
                continue
            author = Author(dice, schema)
            pieces = [author.piece(0.05 if number % 4 == 0 else 0) for number in range(size)]
            self.pieces = [piece for piece in pieces if piece.is_valid]
            if self.pieces:
                break
        self.valid = folder / "valid.xml"
        self.valid.write_text(document(self.pieces))
        self.invalid = []
        for number, piece in enumerate(piece for piece in pieces if not piece.is_valid):
            self.invalid.append(folder / f"invalid{number}.xml")
            self.invalid[-1].write_text(document([*self.pieces[:3], piece]))


def leaves(value):
    if isinstance(value, list):
        return [leaf for item in value for leaf in leaves(item)]
    return [] if value is None or (isinstance(value, str) and not value.isdigit()) else [value]


def without_keys(pairs):
    assert len(dict(pairs)) == len(pairs), pairs
    return [value for _, value in pairs]


def check_json(trial: Trial, lines: str) -> None:
    found = leaves([json.loads(line, object_pairs_hook=without_keys) for line in lines.splitlines()])
    assert sorted(leaf for leaf in found if isinstance(leaf, int)) == [n for p in trial.pieces for n in p.typed]
    assert sorted(int(leaf) for leaf in found if isinstance(leaf, str)) == [n for p in trial.pieces for n in p.untyped]


def check_verdicts(trial: Trial, checker: Path, way: list[str]) -> None:
    """The valid document comes first, and teaches the memory of tags."""
    result = subprocess.run([checker, *way, trial.valid, *trial.invalid], capture_output=True, text=True, check=False)
    refused = [line.partition(":")[0] for line in result.stderr.splitlines() if ": error: " in line]
    assert (result.returncode, refused) == (bool(trial.invalid), list(map(str, trial.invalid)))


@pytest.mark.one_in(30)
@pytest.mark.parametrize("seed", range(150))
def test_children_go_where_the_twin_puts_them_and_keep_their_order(generator, builder, tmp_path, seed):
    trial = Trial(generator, seed, tmp_path, 400)
    original = ElementTree.canonicalize(trial.valid.read_text())
    for mode in ("objects", MODES[1 + seed % 2]):
        checker = builder.checker(generator.parser(*trial.arguments, "--parallel", mode=mode, direct=seed % 3 > 0))
        for way in WAYS:
            check_verdicts(trial, checker, way)
            if mode == "objects":
                check_json(trial, run(checker, "--json", *way, trial.valid).stdout)
                check_json(trial, run(checker, "--json", "--records", "t", *way, trial.valid).stdout)
            if mode != "noapi":
                assert ElementTree.canonicalize(run(checker, "--xml", *way, trial.valid).stdout) == original
        if mode != "noapi":
            run(checker, "--binary", tmp_path / "valid.xsb", trial.valid)
            assert ElementTree.canonicalize(run(checker, "--xml", tmp_path / "valid.xsb").stdout) == original
    check_same_tables(generator, builder, Group("random", "", trial.arguments, ()), "objects", tmp_path)


@pytest.mark.whole_only
@pytest.mark.parametrize("seed", range(1000, 1030))
def test_every_way_gives_the_same(generator, rig, tmp_path, seed):
    trial = Trial(generator, seed, tmp_path, 16)
    flags = [[], ["--skip-unknown"], ["--records=a", "--records=n"]][seed % 3]
    first, *_ = rig.outcomes(trial.arguments, "objects", [trial.valid, *trial.invalid[:2]], flags)
    assert first.first_error.accepted


def test_a_worker_keeps_each_open_array_of_an_ancestor(generator, rig, tmp_path):
    """In this trial an ancestor of records fills several arrays at once, and one grows after a record."""
    trial = Trial(generator, 1013, tmp_path, 16)
    (outcome,) = rig.outcomes(trial.arguments, "objects", [trial.valid], ["--records=a", "--records=n"])
    assert outcome.first_error.accepted
