"""Fixtures that each pytest process makes once."""

from collections.abc import Iterator
from contextlib import closing

import pytest

pytest.register_assert_rewrite("support")

from support.builder import Builder  # noqa: E402
from support.driver import Rig  # noqa: E402
from support.generator import Generator  # noqa: E402


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--rewrite-expected", action="store_true", help="write what the cases give into their files")
    parser.addoption("--large-places", type=int, help="try so many places, not 200, in documents above 64 KB")


@pytest.fixture(scope="session")
def generator(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Generator]:
    with closing(Generator(tmp_path_factory.mktemp("parsers"))) as service:
        yield service


@pytest.fixture(scope="session")
def builder(generator: Generator, tmp_path_factory: pytest.TempPathFactory) -> Builder:
    return Builder(generator, tmp_path_factory.mktemp("programs"))


@pytest.fixture(scope="session")
def rig(generator: Generator, builder: Builder, pytestconfig: pytest.Config) -> Rig:
    places = pytestconfig.getoption("large_places")
    return Rig(generator, builder, [f"--large-places={places}"] if places else [])
