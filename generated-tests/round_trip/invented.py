"""Random schemas and documents from `differential`, in the shape of a corpus."""

from pathlib import Path

from differential.corpora import Case, Group
from differential.dice import Dice
from differential.instances import random_instance
from differential.mutations import mutate
from differential.schemas import random_schema
from differential.spelling import spell
from differential.xsd import write_schema

_DOCUMENTS = 20


def group(seed: int, home: Path) -> Group:
    """Nothing is known to be valid, so no case is expected to be."""
    dice, folder = Dice(f"{seed}.trip"), home / str(seed)
    folder.mkdir(parents=True, exist_ok=True)
    schema = random_schema(dice)
    file = write_schema(schema, folder)
    cases = tuple(Case(f"random/{seed}/{number}", False, folder / f"{number}.xml") for number in range(_DOCUMENTS))
    for case in cases:
        root = random_instance(dice, schema)
        if dice.chance(0.3):
            mutate(dice, schema, root)
        case.instance.write_bytes(spell(dice, root))
    return Group((file,), None, cases)
