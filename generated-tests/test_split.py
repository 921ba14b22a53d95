"""The split gives the serial parser's results, and adopts what it should. `test_cases.py` splits every case too."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from support.builder import THREAD_SANITIZED, Builder
from support.checker import statistics
from support.driver import Rig
from support.generator import MODES, Generator
from support.ledgers import ARRAYS, LEDGER, generate, save
from support.places import GENERATE_WORKLOAD, WORKLOADS
from support.processes import run


def replace_last(text: str, pattern: str, replacement: str) -> str:
    *_, last = re.finditer(pattern, text)
    return text[: last.start()] + last.expand(replacement) + text[last.end() :]


# Each fault lies near the end, where only the join can tell it from what came before.
FAULTS = {
    "key": (r'(?m)(^   <\w+:entry number=")\d+', r"\g<1>0"),
    "keyref": (r'(?m)(^   <\w+:entry number="\d+")( reverses="\d+")?', r'\1 reverses="99999"'),
    "duplicate-id": (r' id="n\d+"', ' id="n0"'),
    "idref": (r"<see>n0", "<see>n999"),
    "unexpected-element": (r"</ledger>", "<remark/><remark/><remark/></ledger>"),
    "type": (r"(<\w+:balance>)1.00", r"\g<1>1,00"),
}


@pytest.fixture(scope="module")
def ledgers(tmp_path_factory: pytest.TempPathFactory) -> dict[str, Path]:
    folder = tmp_path_factory.mktemp("ledgers")
    text = generate("ledger", 4000, seed=3)
    texts = {"": text} | {rule: replace_last(text, *fault) for rule, fault in FAULTS.items()}
    return {rule: save(folder, rule or "valid", spoiled) for rule, spoiled in texts.items()}


@pytest.mark.one_in(3)
@pytest.mark.parametrize("mode", MODES)
def test_faults_across_chunks(rig: Rig, ledgers: dict[str, Path], mode: str) -> None:
    for rule, outcome in zip(ledgers, rig.outcomes([LEDGER], mode, list(ledgers.values())), strict=True):
        assert [error.split()[1] for error in outcome.first_error.errors] == ([rule] if rule else [])


def count_outermost(element: ElementTree.Element, names: list[str]) -> int:
    is_record = element.tag.rpartition("}")[2] in names
    return 1 if is_record else sum(count_outermost(child, names) for child in element)


@pytest.mark.parametrize(("names", "lost"), [("entry", 0), ("part+balance", 1), ("day+remark", 1)])
def test_records(rig: Rig, ledgers: dict[str, Path], names: str, lost: int) -> None:
    """The spoiled value is a balance, which lies in a day but in no entry. Only a valid record is handed over."""
    flags = [f"--records={name}" for name in names.split("+")]
    valid, spoiled = rig.outcomes([LEDGER], "objects", [ledgers[""], ledgers["type"]], flags)
    assert valid.first_error.accepted
    count = count_outermost(ElementTree.parse(ledgers[""]).getroot(), names.split("+"))
    assert len(valid.first_error.lines("record")) == count > 0
    assert len(spoiled.all_errors.lines("record")) == count - lost


@pytest.mark.parametrize("mode", MODES)
def test_without_a_schema(rig: Rig, ledgers: dict[str, Path], mode: str) -> None:
    flags = ["--records=entry"] if mode == "objects" else []
    assert rig.outcomes(["--any"], mode, [ledgers[""]])[0].first_error.accepted
    assert rig.outcomes(["--any"], mode, [ledgers[""]], flags)[0].first_error.accepted


def adopted(
    builder: Builder, generator: Generator, schema: Path | str, document: Path, mode: str, *options: str
) -> float:
    checker = builder.checker(generator.parser(schema, "--parallel", mode=mode))
    return statistics(checker, document, "--threads", "4", "--chunk-size", "100000", *options)["adopted"]


@pytest.fixture(scope="module")
def large_ledger(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return save(tmp_path_factory.mktemp("ledger"), "large", generate("ledger", 1_000_000))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("schema", [LEDGER, "--any"], ids=["ledger", "any"])
def test_adopts_three_levels(
    builder: Builder, generator: Generator, large_ledger: Path, schema: Path, mode: str
) -> None:
    """Without a schema, nothing says what a prefix means that was declared before the cut."""
    assert adopted(builder, generator, schema, large_ledger, mode) > (90 if schema == LEDGER else 60)


def test_adopts_records(builder: Builder, generator: Generator, large_ledger: Path) -> None:
    assert adopted(builder, generator, LEDGER, large_ledger, "objects", "--records", "entry") > 80


def test_adopts_records_once_workers_know_their_tags(builder: Builder, generator: Generator, tmp_path: Path) -> None:
    """The chunk is far longer than all of a worker's parsers together take to start their memory of tags."""
    accounts = "".join(f'<account id="n{n}"><holder>x</holder></account>' for n in range(100_000))
    document = save(tmp_path, "many", f'<ledger xmlns="urn:xscream:ledger"><title/>{accounts}</ledger>')
    checker = builder.checker(generator.parser(LEDGER, "--parallel"))
    figures = statistics(checker, document, "--threads", "2", "--chunk-size", "2000000", "--records", "account")
    assert figures["adopted"] > 95


def test_adopts_a_long_run_that_ends_in_a_long_child(builder: Builder, generator: Generator, tmp_path: Path) -> None:
    """The worker's chunk ends at 24 MB, just inside an account that goes on for more than 2 MiB."""
    sizes = [100_000] * 239 + [2_600_000]
    accounts = "".join(f'<account id="n{n}"><holder>{"x" * size}</holder></account>' for n, size in enumerate(sizes))
    document = save(tmp_path, "long", f'<ledger xmlns="urn:xscream:ledger"><title/>{accounts}</ledger>')
    checker = builder.checker(generator.parser(LEDGER, "--parallel", mode="noapi"))
    assert statistics(checker, document, "--threads", "2", "--chunk-size", "12000000")["adopted"] > 95


@pytest.mark.parametrize("workload", ["orders", "payments", "doubles", "articles"])
def test_adopts_workloads(builder: Builder, generator: Generator, tmp_path: Path, workload: str) -> None:
    document = tmp_path / "document.xml"
    run(GENERATE_WORKLOAD, workload, "--size", "700K", "--style", "prefixed", "-o", document)
    assert adopted(builder, generator, WORKLOADS / f"{workload}.xsd", document, "objects") > 95


def test_adopts_latin_1(builder: Builder, generator: Generator, tmp_path: Path) -> None:
    text = '<?xml version="1.0" encoding="ISO-8859-1"?>' + generate("strings", 700_000)
    assert adopted(builder, generator, ARRAYS, save(tmp_path, "latin", text, "latin-1"), "objects") > 95


def test_adopts_nothing_from_a_quotation(builder: Builder, generator: Generator, tmp_path: Path) -> None:
    assert adopted(builder, generator, ARRAYS, save(tmp_path, "quoted", generate("quoted", 700_000)), "objects") == 0


@pytest.mark.parametrize(("mode", "output"), [("objects", "--json"), ("sax", "--events")])
def test_has_no_data_race(builder: Builder, generator: Generator, large_ledger: Path, mode: str, output: str) -> None:
    checker = builder.checker(generator.parser(LEDGER, "--parallel", mode=mode), THREAD_SANITIZED)
    for options in [[output], [output, "--records", "entry"]] if mode == "objects" else [[output]]:
        serial = run(checker, *options, "--threads", "1", large_ledger).stdout
        for split in (["2"], ["3", "--chunk-size", "30000"], ["16", "--chunk-size", "3000"], ["3", "--feed", "400000"]):
            assert run(checker, *options, "--threads", *split, large_ledger).stdout == serial
