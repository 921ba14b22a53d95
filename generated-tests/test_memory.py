"""A parser in one fixed buffer. The driver does the same to every case, and fails each allocation in turn."""

import random
import subprocess
from pathlib import Path

import pytest

from support.builder import SANITIZED, STRICT, Builder
from support.cases import REAL_GROUPS
from support.generator import Generator, Parser
from support.places import GENERATE_WORKLOAD, PROGRAMS, WORKLOADS, needs_shared
from support.processes import run


def build_service(builder: Builder, parser: Parser) -> Path:
    return builder.program(SANITIZED, [parser], PROGRAMS / "service.c", *STRICT, "-Wl,--wrap=realloc")


def serve(service: Path, messages: list[bytes]) -> list[str]:
    return (
        subprocess.run([service], input=b"".join(messages), stdout=subprocess.PIPE, check=True)
        .stdout.decode()
        .splitlines()
    )


def orders(size: int, *options: str) -> str:
    return run(GENERATE_WORKLOAD, "orders", "--size", str(size), *options).stdout


@pytest.fixture(scope="module")
def service(builder: Builder, generator: Generator) -> Path:
    return build_service(builder, generator.parser(WORKLOADS / "orders.xsd", "--parallel"))


def test_a_service_takes_many_messages_in_64_kb(service: Path) -> None:
    """Messages of different shapes, so that memory must pass from one use to another."""
    small = orders(500)
    long_text = small.replace("<street>", "<street>" + "a" * 20_000, 1)
    long_comment = small.replace("<order ", f"<!--{'a' * 10_000}--><order ", 1)
    kinds = [small, long_text, long_comment, orders(20_000, "--style", "awkward"), orders(35_000)]
    messages = random.Random(1).choices([kind.encode() for kind in kinds], k=500)
    assert serve(service, messages) == ["500 accepted"]


def test_a_message_that_does_not_fit_is_an_ordinary_error(service: Path) -> None:
    assert serve(service, [orders(500).encode(), orders(500_000).encode()]) == ["1 accepted", "refused: memory"]


def test_a_file_in_another_encoding_is_read_in_32_kb(service: Path, tmp_path: Path) -> None:
    (tmp_path / "wide.xml").write_text(orders(5000).replace("UTF-8", "UTF-16"), encoding="utf-16")
    run(service, tmp_path / "wide.xml")


@needs_shared
def test_a_service_takes_real_payments(builder: Builder, generator: Generator) -> None:
    group = [group for group in REAL_GROUPS if "pain.001" in group.schemas][-1]
    messages = [case.instance.read_bytes() for case in group.cases if case.valid] * 50
    service = build_service(builder, generator.parser(*group.arguments, direct=False))
    assert messages
    assert serve(service, messages) == [f"{len(messages)} accepted"]
