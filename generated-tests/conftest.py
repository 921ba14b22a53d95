"""Options, the sample that CI runs, and fixtures that each pytest process makes once."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing

import pytest

pytest.register_assert_rewrite("support")

from support.builder import Builder  # noqa: E402
from support.driver import Rig  # noqa: E402
from support.generator import Generator  # noqa: E402


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--rewrite-expected", action="store_true", help="write what the cases give into their files")
    parser.addoption("--sample", action="store_true", help="run a fixed sample of the costly variants and of the cuts")


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    """Of each N variants the sample keeps one, and of the next N the next, so that a mode rotates over the schemas."""
    if not config.getoption("sample"):
        return
    seen = Counter()
    kept, left_out = [], []
    for item in items:
        (size,) = item.get_closest_marker("one_in", pytest.mark.one_in(1).mark).args
        test = item.nodeid.partition("[")[0]
        turn, position = divmod(seen[test], size)
        seen[test] += 1
        is_kept = position == turn % size and not item.get_closest_marker("whole_only")
        (kept if is_kept else left_out).append(item)
    config.hook.pytest_deselected(items=left_out)
    items[:] = kept


@pytest.fixture(scope="session")
def generator(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Generator]:
    with closing(Generator(tmp_path_factory.mktemp("parsers"))) as service:
        yield service


@pytest.fixture(scope="session")
def builder(generator: Generator, tmp_path_factory: pytest.TempPathFactory) -> Builder:
    return Builder(generator, tmp_path_factory.mktemp("programs"))


@pytest.fixture(scope="session")
def rig(generator: Generator, builder: Builder, pytestconfig: pytest.Config) -> Rig:
    return Rig(generator, builder, ["--places=16", "--large-places=1"] if pytestconfig.getoption("sample") else [])
