"""The documents, each made when it is first needed and kept until its generator changes."""

import csv
import hashlib
import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from .places import BENCH, OUT, PROBE_SCHEMAS, REAL, WORKLOAD_SCHEMAS, call

PERIOD = "4M"  # of a large document's records: far more than a branch predictor can learn


@dataclass(frozen=True)
class Document:
    name: str
    parser: str  # how the names of its generated parsers start
    schemas: tuple[Path, ...]
    valid: Callable[[], Path]
    spoiled: Callable[[], Path] | None  # small invalid ones, which show that validation is on
    catalog: Path | None = None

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
    return cached(program.parent, name, lambda path: call(program, *arguments, "-o", path))


def workload(name: str, style: str, label: str, size: str, count: int = 1) -> Document:
    def generate(*options: str) -> Callable[[], Path]:
        return generated(WORKLOAD_SCHEMAS / "generate", name, "--style", style, *options)

    valid = generate("--size", size, "--period", PERIOD, "--count", str(count))
    spoiled = generate("--size", "1K", "--spoil", "--count", "8")
    return Document(f"{name}/{style}/{label}", name, (WORKLOAD_SCHEMAS / f"{name}.xsd",), valid, spoiled)


def probe(name: str, schema_name: str, root: str | None, items: int) -> Document:
    schema = PROBE_SCHEMAS / f"{schema_name}.xsd"

    def fill(*options: str) -> Callable[[], Path]:
        return generated(PROBE_SCHEMAS / "fill", schema, *(["--root", root] if root else []), *options)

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


def real() -> list[Document]:
    """The valid documents of a corpus that is no part of this project; none if it is absent."""
    if not (REAL / "cases.tsv").exists():
        return []
    with (REAL / "cases.tsv").open(newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    twins = {row["twin"]: REAL / row["instance"] for row in rows if row["id"].endswith("--attr")}

    def document(row: dict[str, str]) -> Document:
        parser = f"{row['id'].partition('/')[0]}_{hashlib.sha256(row['schemas'].encode()).hexdigest()[:4]}"
        schemas = tuple(REAL / schema for schema in row["schemas"].split())
        spoiled = twins[row["id"]].resolve if row["id"] in twins else None
        catalog = REAL / row["catalog"] if row["catalog"] else None
        return Document(row["id"], parser, schemas, (REAL / row["instance"]).resolve, spoiled, catalog)

    return [document(row) for row in rows if row["expected"] == "valid"]
