"""The cases give the same transcripts on every platform, in each of the driver's ways."""

import shutil
from itertools import groupby
from pathlib import Path
from xml.etree import ElementTree

import pytest

from support.builder import STRICT, TCC, Builder
from support.cases import OWN_GROUPS, Group
from support.driver import Outcome, read_outcomes
from support.generator import Generator
from support.places import GENERATE_WORKLOAD, WORKLOADS
from support.processes import run

from .machines import BOARD, CORTEX_M, HERE, MACHINES, VECTORS, WINDOWS, Machine

pytestmark = pytest.mark.platforms


@pytest.fixture(scope="module", params=MACHINES, ids=lambda machine: machine.toolchain.name)
def machine(request: pytest.FixtureRequest) -> Machine:
    if request.param is WINDOWS:
        request.getfixturevalue("wine")
    return request.param


def drive_on(machine: Machine, program: Path, documents: list[Path], flags: tuple[str, ...]) -> list[Outcome]:
    """With bare names, since a board's command line is short."""
    folder, names = documents[0].parent, [document.name for document in documents]
    batches = [names[start : start + machine.batch] for start in range(0, len(names), machine.batch)]
    words = [*flags, f"--places={machine.places}", "--large-places=1"]
    text = "".join(run(*machine.command(program, [*words, *batch]), cwd=folder).stdout for batch in batches)
    return read_outcomes(text, len(documents))


NATIVE = Machine(TCC, lambda program, words: [program, *words], places=1)


def needs_iconv(outcome: Outcome) -> bool:
    return any("is unknown here" in error for error in outcome.first_error.errors)


@pytest.mark.parametrize("group", OWN_GROUPS, ids=lambda group: group.id)
def test_cases(generator: Generator, builder: Builder, machine: Machine, group: Group) -> None:
    has_events = any(case.instance.with_suffix(".events").exists() for case in group.cases)
    has_narrow_pointers = machine.toolchain.name in ("x86", "cortex-m")
    for mode in ["objects", *["sax"] * has_events]:
        parser = generator.parser(*group.arguments, "--parallel", mode=mode)
        for (_, flags), alike in groupby(group.cases, lambda case: (case.instance.parent, case.flags)):
            if has_narrow_pointers and any(flag.startswith("--max-assertion-memory") for flag in flags):
                continue  # where that limit is reached depends on the size of a pointer
            cases = list(alike)
            documents = [case.instance for case in cases]
            here, there = (
                drive_on(each, builder.driver(parser, each.toolchain), documents, flags) for each in (NATIVE, machine)
            )
            for case, expected, found in zip(cases, here, there, strict=True):
                assert expected.first_error.accepted == case.valid, case.id
                assert found == expected or needs_iconv(found), case.id


def test_the_joined_runtime_clashes_with_no_system_header(builder: Builder, machine: Machine) -> None:
    run(*machine.toolchain.command, "-fsyntax-only", *sorted(builder.runtime.glob("*.c")))


def test_the_checker_on_threads(generator: Generator, builder: Builder, machine: Machine, tmp_path: Path) -> None:
    parser = generator.parser(WORKLOADS / "orders.xsd", "--parallel")
    run(GENERATE_WORKLOAD, "orders", "--size", "100K", "-o", tmp_path / "orders.xml")  # a board has little memory
    words = ["--json", "--stats", "--threads", "3", "--chunk-size", "20000", "orders.xml"]
    here, there = (
        run(*each.command(builder.checker(parser, each.toolchain), words), cwd=tmp_path) for each in (NATIVE, machine)
    )
    assert there.stdout == here.stdout
    assert ("thread 2: 0.0%" in there.stderr) == ("-DREAL_THREADS" not in machine.toolchain.command)


def test_orders_fit_a_small_device(generator: Generator, tmp_path: Path) -> None:
    generator.write(tmp_path, WORKLOADS / "orders.xsd", "--name", "po", "--no-direct", "--root", "orders")
    shutil.copy(HERE / "device.c", tmp_path)
    program, address = tmp_path / "device", "0x21000000"
    compiling = [
        *CORTEX_M,
        *STRICT,
        "-Os",
        "-flto",
        "-DXS_NO_HEAP",
        "-DXS_FEATURES=0",
        "-ffunction-sections",
        "-fdata-sections",
    ]
    linking = [
        "-nostartfiles",
        "--specs=nano.specs",
        VECTORS,
        f"-Wl,--gc-sections,-u,vectors,-e,reset,--defsym=document={address}",
    ]
    run("arm-none-eabi-gcc", *compiling, *sorted(tmp_path.glob("*.c")), *linking, "-o", program)
    code, data = map(int, run("arm-none-eabi-size", program).stdout.splitlines()[1].split()[:2])
    assert code + data <= 64 * 1024
    assert "malloc" not in run("arm-none-eabi-nm", program).stdout

    def answer(*options: str) -> list[str]:
        run(GENERATE_WORKLOAD, "orders", "--size", "200K", *options, "-o", tmp_path / "orders.xml")
        loader = f"loader,file=orders.xml,addr={address},force-raw=on"
        return (
            run(*BOARD, "-semihosting", "-device", loader, "-kernel", program, cwd=tmp_path)
            .stderr.split("\n")[-1]
            .split()
        )

    orders, pieces, stack = map(int, answer())
    tree = ElementTree.parse(tmp_path / "orders.xml")
    assert orders == len(tree.findall("{*}order"))
    assert pieces == sum(int(quantity.text) for quantity in tree.iterfind(".//{*}quantity"))
    assert stack <= 4 * 1024
    assert not answer("--spoil")[0].isdigit()
    print(f"{code + data} bytes of flash, {stack} of stack")
