"""The documents, each made when it is first needed and kept until its generator changes."""

import hashlib
import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from .places import BENCH, OUT, PROBE_SCHEMAS, SOAP_SCHEMA, TOOLS, WORKLOAD_SCHEMAS, XMLRPC_SCHEMA, call

PERIOD = "4M"  # of a large document's records: far more than a branch predictor can learn

ROW = 5000  # numbers in each of many lists


@dataclass(frozen=True)
class Document:
    name: str
    parser: str  # how the names of its generated parsers start
    schemas: tuple[Path, ...]
    valid: Callable[[], Path] | None  # a round trip makes its own data
    spoiled: Callable[[], Path] | None  # small invalid ones, which show that validation is on
    catalog: Path | None = None
    argument: str = ""  # for the driver

    def single_schema(self) -> Path:
        """libxml2 reads one schema, so several get one that imports them."""
        if len(self.schemas) == 1:
            return self.schemas[0]
        root = ElementTree.Element("schema", xmlns="http://www.w3.org/2001/XMLSchema")
        for schema in self.schemas:
            namespace = ElementTree.parse(schema).getroot().attrib["targetNamespace"]
            ElementTree.SubElement(root, "import", namespace=namespace, schemaLocation=schema.as_uri())
        ElementTree.ElementTree(root).write(path := OUT / f"{self.parser}.xsd")
        return path


@cache
def fingerprint(source: Path) -> str:
    files = [source] if source.is_file() else sorted(source.rglob("*"))
    inputs = (file for file in files if file.is_file() and file.suffix not in (".md", ".pyc"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in inputs)).hexdigest()[:8]


def cached(source: Path, name: str, write: Callable[[Path], object]) -> Callable[[], Path]:
    def make() -> Path:
        path = OUT / "documents" / f"{source.stem}-{fingerprint(source)}" / f"{name}.xml"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            write(draft := path.with_suffix(".part"))
            draft.rename(path)
        return path

    return make


@cache
def generated(program: Path, *arguments: str | Path) -> Callable[[], Path]:
    """One maker for each file, so that no two threads write it."""
    name = "_".join(Path(argument).stem.lstrip("-") for argument in arguments)
    schemas = "".join(f"-{fingerprint(argument.parent)}" for argument in arguments if isinstance(argument, Path))
    return cached(program.parent, name + schemas, lambda path: call(program, *arguments, "-o", path))


def workload(name: str, style: str, label: str, size: str, count: int = 1) -> Document:
    def generate(*options: str) -> Callable[[], Path]:
        return generated(TOOLS / "generate-workload", name, "--style", style, *options)

    valid = generate("--size", size, "--period", PERIOD, "--count", str(count))
    spoiled = generate("--size", "1K", "--spoil", "--count", "8")
    return Document(f"{name}/{style}/{label}", name, (WORKLOAD_SCHEMAS / f"{name}.xsd",), valid, spoiled)


def probe(name: str, schema_name: str, root: str | None, items: int) -> Document:
    schema = PROBE_SCHEMAS / f"{schema_name}.xsd"

    def fill(*options: str) -> Callable[[], Path]:
        return generated(TOOLS / "fill-schema", schema, *(["--root", root] if root else []), *options)

    return Document(name, schema_name, (schema,), fill("--items", str(items)), fill("--items", "3", "--spoil"))


def keys(label: str, count: int) -> Document:
    def part(code: int, needs: int) -> str:
        return f'<part code="P{code:08}" needs="P{needs:08}"/>\n'

    def parts(count: int, last: str = "") -> str:
        dice = random.Random(1)  # references go anywhere, forward and back
        return f"<parts>\n{''.join(part(code, dice.randrange(count)) for code in range(count))}{last}</parts>\n"

    faults = part(0, 0), part(100, 101)  # a duplicate key, and a dangling reference
    source = Path(__file__)
    valid = cached(source, f"keys_{count}", lambda path: path.write_text(parts(count)))
    spoiled = cached(
        source, f"keys_{count}_spoil", lambda path: path.write_text("\0".join(parts(100, f) for f in faults))
    )
    return Document(f"keys/{label}", "keys", (BENCH / "keys.xsd",), valid, spoiled)


def invented(name: str, parser: str, schema: Path, text: Callable[[], str]) -> Document:
    file = cached(Path(__file__), re.sub(r"\W", "_", name), lambda path: path.write_text(text()))
    return Document(name, parser, (schema,), file, None)


def doubles(name: str, children: Callable[[], str]) -> Document:
    schema = WORKLOAD_SCHEMAS / "doubles.xsd"
    return invented(name, "doubles", schema, lambda: f'<doubles xmlns="urn:xscream:doubles">{children()}</doubles>')


@cache
def random_doubles(count: int) -> Document:
    dice = random.Random(1)
    return doubles(f"doubles/{count}", lambda: "".join(f"<d>{dice.gauss(0, 1000)!r}</d>" for _ in range(count)))


@cache
def unknown_element(children: int) -> Document:
    """It stands between two doubles. Its children differ in turn, so that they are no packed array."""
    return doubles(f"skip/{children}", lambda: f"<d>1</d><extra>{'<a>1</a><b>x</b>' * (children // 2)}</extra><d>2</d>")


@cache
def graph(nodes: int) -> Document:
    """Each node has three links to anywhere, and a label that about ten nodes share and that comes after them all."""
    dice, labels = random.Random(1), nodes // 10

    def node(number: int) -> str:
        links = "".join(f'<item href="#n{dice.randrange(nodes)}"/>' for _ in range(3))
        return (
            f'<g:Node id="n{number}"><label href="#s{dice.randrange(labels)}"/>'
            f'<samples enc:arrayType="xsd:double[1]"><item>{dice.randrange(10**6) / 100}</item></samples>'
            f'<links enc:arrayType="g:Node[3]">{links}</links></g:Node>\n'
        )

    def message() -> str:
        envelope = SOAP_SCHEMA.with_name("rivers.xml").read_text(encoding="utf-8").partition("<env:Body>")[0]
        strings = (f'<enc:string id="s{number}">label {number}</enc:string>\n' for number in range(labels))
        body = "".join(['<g:survey><start href="#n0"/></g:survey>\n', *map(node, range(nodes)), *strings])
        return f"{envelope}<env:Body>{body}</env:Body></env:Envelope>\n"

    return invented(f"graph/{nodes}", "soap", SOAP_SCHEMA, message)


def trip(operation: str, items: int) -> Document:
    return Document(f"{operation}/{items}", "rpc", (XMLRPC_SCHEMA,), None, None, argument=f"{operation} {items}")


@cache
def feature(root: str, count: int) -> Document:
    """`list`, `lists` and `elements` hold the same numbers, and `all` and `sequence` the same children in order."""

    def part(dice: random.Random) -> str:
        note = f"    <note>shelf {dice.randrange(1000)}</note>\n" if dice.random() < 0.5 else ""
        return (
            f"  <part>\n    <code>P{dice.randrange(10**8)}</code>\n    <count>{dice.randrange(500)}</count>\n"
            f"    <price>{dice.randrange(10**5) / 100}</price>\n"
            f"    <made>2024-{dice.randint(1, 12):02}-{dice.randint(1, 28):02}</made>\n{note}  </part>\n"
        )

    def text() -> str:
        dice, form = random.Random(1), {"list": "{!r} ", "lists": "{!r} ", "elements": "<d>{!r}</d>"}.get(root)
        items = [form.format(dice.gauss(0, 1000)) if form else part(dice) for _ in range(count)]
        if root == "lists":
            items = [f"<row>{''.join(items[start : start + ROW])}</row>\n" for start in range(0, count, ROW)]
        return f"<{root}>\n{''.join(items)}</{root}>\n"

    return invented(f"{root}/{count}", "features", BENCH / "features.xsd", text)
