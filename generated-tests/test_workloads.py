"""The benchmark's workloads: verdicts, values, the share of direct code, and memory."""

import re
import sys
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree
from xml.parsers import expat

import pytest

from support.builder import SANITIZED, Builder
from support.checker import statistics
from support.driver import Rig
from support.generator import MODES, Generator
from support.infoset import Comparison
from support.places import GENERATE_WORKLOAD, WORKLOADS
from support.processes import run

USUAL_STYLES = ("pretty", "compact", "prefixed")
STYLES = (*USUAL_STYLES, "awkward")
KINDS = {
    "xs:double": "double",
    "Degrees": "double",
    "xs:token": "token",
    "xs:base64Binary": "base64",
    "Digest": "hex",
}


@dataclass(frozen=True)
class Workload:
    schema: Path
    folder: Path

    def document(self, style: str, size: str, seed: int = 1, spoiled: bool = False) -> Path:
        path = self.folder / f"{style}-{size}-{seed}{'-spoiled' if spoiled else ''}.xml"
        if not path.exists():
            options = ["--style", style, "--size", size, "--seed", str(seed), *(["--spoil"] if spoiled else [])]
            run(sys.executable, GENERATE_WORKLOAD, self.schema.stem, *options, "-o", path)
        return path

    def comparison(self) -> Comparison:
        declarations = ElementTree.parse(self.schema).iterfind(".//*[@type]")
        return Comparison({each.attrib["name"]: KINDS.get(each.attrib["type"], "") for each in declarations})


@pytest.fixture(scope="module", params=sorted(WORKLOADS.glob("*.xsd")), ids=lambda schema: schema.stem)
def workload(request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory) -> Workload:
    return Workload(request.param, tmp_path_factory.mktemp(request.param.stem))


def values(document: Path) -> list[tuple[object, range]]:
    """The attributes of each element and each run of text, with the bytes from its tag up to the next tag."""
    parser = expat.ParserCreate()
    tags: list[tuple[int, dict[str, str], list[str]]] = []
    parser.StartElementHandler = lambda _, attributes: tags.append((parser.CurrentByteIndex, attributes, []))
    parser.EndElementHandler = lambda _: tags.append((parser.CurrentByteIndex, {}, []))
    parser.CharacterDataHandler = lambda text: tags[-1][2].append(text)
    parser.Parse(document.read_bytes(), True)
    return [
        ((attributes, "".join(text).strip()), range(start, end))
        for (start, attributes, text), (end, _, _) in pairwise(tags)
    ]


def spoiled_bytes(valid: Path, spoiled: Path) -> range:
    pairs = zip(values(valid), values(spoiled), strict=True)
    (place,) = [place for (good, _), (bad, place) in pairs if good != bad]
    return place


@pytest.mark.one_in(3)
@pytest.mark.parametrize("mode", MODES)
def test_every_way_accepts_it_or_finds_the_spoiled_value(rig: Rig, workload: Workload, mode: str) -> None:
    valid = [workload.document(style, "400", seed) for seed, style in enumerate(STYLES)]
    spoiled = [workload.document(style, "400", seed, spoiled=True) for seed, style in enumerate(STYLES)]
    outcomes = rig.outcomes([workload.schema], mode, valid + spoiled)
    for twin, document, good, bad in zip(valid, spoiled, outcomes, outcomes[len(valid) :], strict=False):
        assert good.first_error.accepted
        assert good.padded.direct_bytes > 0
        (error,) = bad.all_errors.errors
        line, offset = map(int, re.findall(r"^invalid \S+ (\d+):\d+ offset=(\d+)", error)[0])
        assert offset in spoiled_bytes(twin, document), error
        assert line == 1 + document.read_bytes().count(b"\n", 0, offset), error


@pytest.mark.one_in(2)
@pytest.mark.parametrize("direct", [True, False], ids=["direct", "tables"])
def test_json_has_what_python_reads(generator: Generator, builder: Builder, workload: Workload, direct: bool) -> None:
    checker = builder.checker(generator.parser(workload.schema, direct=direct), SANITIZED)
    for style in STYLES:
        document = workload.document(style, "100K")
        workload.comparison().check(document, run(checker, "--json", document).stdout)


@pytest.mark.one_in(3)
@pytest.mark.parametrize("mode", MODES)
def test_direct_code_takes_the_usual_styles(
    generator: Generator, builder: Builder, workload: Workload, mode: str
) -> None:
    checker = builder.checker(generator.parser(workload.schema, mode=mode), SANITIZED)
    size = "8M" if workload.schema.stem == "blobs" else "1M"  # the engine takes the last value, of up to 85 KB
    for style in USUAL_STYLES:
        in_one_buffer = statistics(checker, workload.document(style, size), "--repeat", "2")
        assert in_one_buffer["direct"] >= 99, style


@pytest.mark.one_in(3)
@pytest.mark.parametrize("mode", MODES)
def test_the_table_loop_takes_them_without_direct_code(
    generator: Generator, builder: Builder, workload: Workload, mode: str
) -> None:
    checker = builder.checker(generator.parser(workload.schema, mode=mode, direct=False))
    size = "8M" if workload.schema.stem == "blobs" else "200K"
    for style in USUAL_STYLES:
        assert statistics(checker, workload.document(style, size), "--repeat", "2")["engine"] < 3, style


@pytest.mark.one_in(4)
@pytest.mark.parametrize("mode", ["sax", "noapi"])
@pytest.mark.parametrize("options", [(), ("--feed", "4096")], ids=["whole", "fed"])
def test_memory_does_not_grow_with_the_document(
    generator: Generator, builder: Builder, workload: Workload, mode: str, options: tuple[str, ...]
) -> None:
    """The same records many times over, since the longest value may count. Both documents start the memory of tags."""
    declaration, start, *records, end = workload.document("pretty", "100K").read_bytes().splitlines(keepends=True)
    checker = builder.checker(generator.parser(workload.schema, mode=mode), SANITIZED)

    def memory(times: int) -> float:
        document = workload.folder / "repeated.xml"
        document.write_bytes(b"".join([declaration, start, *records * times, end]))
        return statistics(checker, document, *options)["memory"]

    assert memory(160) <= 2 * memory(20)
