"""The checker that loads an image, under sanitizers."""

from pathlib import Path

import pytest

from support.builder import SANITIZED, Builder
from support.generator import Generator
from support.places import TESTS
from support.processes import Word


@pytest.fixture(scope="session")
def checker_of(generator: Generator, builder: Builder):
    """Gives the first words of a command."""

    def load(schema: Path, mode: str = "noapi") -> list[Word]:
        status, messages = generator.compile(schema, "--image", schema.with_suffix(".xsi"))
        assert status == 0, messages
        return [builder.from_folder(TESTS / "images" / "checker", SANITIZED), schema.with_suffix(".xsi"), mode]

    return load
