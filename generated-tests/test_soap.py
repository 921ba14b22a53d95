"""The program of `examples/soap` resolves a graph's references, from text and from binary XML."""

import random
from collections.abc import Iterator
from pathlib import Path

import pytest

from support.builder import SANITIZED, STRICT, Builder
from support.generator import Generator, Parser
from support.places import ROOT
from support.processes import run

EXAMPLE = ROOT / "examples" / "soap"
SCHEMAS = ROOT / "schemas" / "soap"
RIVERS = (SCHEMAS / "rivers.xml").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def parser(generator: Generator) -> Parser:
    return generator.parser(SCHEMAS / "graph.xsd", "--root", "Envelope", name="soap")


@pytest.fixture(scope="module")
def survey(parser: Parser, builder: Builder) -> Path:
    return builder.program(SANITIZED, [parser], EXAMPLE / "survey.c", *STRICT)


def message(links: list[list[int]]) -> str:
    """Node n has the samples 0 to n % 4. Each third one stands inside the node before, and labels are shared."""

    def node(n: int, tag: str) -> str:
        samples = "".join(f"<item>{sample}</item>" for sample in range(n % 4 + 1))
        items = "".join(
            node(to, "item") if index == 0 and to % 3 == 2 else f'<item href="#n{to}"/>'
            for index, to in enumerate(links[n])
        )
        return (
            f'<{tag} id="n{n}"><label href="#s{n // 2}"/>'
            f'<samples enc:arrayType="xsd:double[{n % 4 + 1}]">{samples}</samples>'
            f'<links enc:arrayType="g:Node[{len(links[n])}]">{items}</links></{tag}>'
        )

    nodes = "".join(node(n, "g:Node") for n in range(len(links)) if n % 3 != 2)
    labels = "".join(f'<enc:string id="s{n}">L{n}</enc:string>' for n in range(len(links) // 2))
    call = '<g:survey><start href="#n0"/></g:survey>'
    return f"{RIVERS.partition('<env:Body>')[0]}<env:Body>{call}{nodes}{labels}</env:Body></env:Envelope>"


def breadth_first(links: list[list[int]]) -> Iterator[str]:
    queue, seen = [0], {0}
    for n in queue:
        yield f"L{n // 2} ({sum(range(n % 4 + 1))}) -> {', '.join(f'L{to // 2}' for to in links[n])}"
        queue += [to for to in dict.fromkeys(links[n]) if to not in seen]
        seen.update(links[n])


def test_prints_what_the_readme_shows(survey: Path) -> None:
    shown = (
        (EXAMPLE / "README.md").read_text(encoding="utf-8").partition("./survey rivers.xml\n")[2].partition("```")[0]
    )
    assert run(survey, SCHEMAS / "rivers.xml").stdout == shown


def test_walks_a_random_graph(survey: Path, parser: Parser, builder: Builder, tmp_path: Path) -> None:
    count, dice = 3000, random.Random(1)
    links = [[(n + 1) % count, *dice.choices(range(count), k=dice.randrange(4))] for n in range(count)]
    text, binary = tmp_path / "graph.xml", tmp_path / "graph.bin"
    text.write_text(message(links))
    run(builder.checker(parser), "--binary", binary, text)
    for form in (text, binary):
        assert run(survey, form).stdout.splitlines() == list(breadth_first(links))


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('href="#marsh"', 'href="#swamp"', 'href="#swamp" leads to no node'),
        ('href="#marsh"', 'href="#unnamed"', 'href="#unnamed" leads to no node'),
        ('href="#unnamed"', 'href="#sea"', 'href="#sea" leads to no string'),
        ('<start href="#lake"/>', '<start id="me" href="#me"/>', 'href="#me" leads to no node'),
        ('id="marsh"', 'id="lake"', "/@id"),
        ("xsd:double[1]", "xsd:double", "arrayType"),
    ],
)
def test_refuses_a_broken_graph(survey: Path, tmp_path: Path, old: str, new: str, complaint: str) -> None:
    (broken := tmp_path / "broken.xml").write_text(RIVERS.replace(old, new))
    assert complaint in run(survey, broken, status=1).stderr
