"""lxml and xml2arrow, set up as an experienced user would."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, time
from decimal import Decimal
from functools import partial
from typing import Any

from lxml import etree
from xml2arrow import XmlToArrowParser

from .plan import ROOT, Feed

_READERS: dict[type, Callable[[str], Any]] = {
    str: str,
    int: int,
    float: float,
    Decimal: Decimal,
    bool: lambda text: text in ("true", "1"),
    date: date.fromisoformat,
    datetime: datetime.fromisoformat,
    time: time.fromisoformat,
}


class _Offline(etree.Resolver):  # type: ignore[misc]
    """Gives the one schema that the feeds import by URL, and nothing for any other URL."""

    def resolve(self, url: str, public_id: str, context: Any) -> Any:
        if not url.startswith(("http:", "https:", "ftp:")):
            return None
        if url.endswith("/xml.xsd"):
            return self.resolve_filename(str(ROOT / "compiler/src/main/resources/xscream/xsd/xml.xsd"), context)
        return self.resolve_string("", context)


def lxml_schema(feed: Feed) -> Any:
    parser = etree.XMLParser(no_network=True)
    parser.resolvers.add(_Offline())
    return etree.XMLSchema(etree.parse(feed.schema, parser))


def lxml_validate(schema: Any, feed: Feed) -> None:
    schema.assertValid(etree.parse(feed.file(".xml"), etree.XMLParser(no_network=True, huge_tree=True)))


def lxml_elements(schema: Any, feed: Feed) -> Iterator[Any]:
    """Validates, and forgets each record after its turn."""
    parent, name = feed.record.split("/")
    for _, element in etree.iterparse(
        feed.file(".xml"), tag="{*}" + name, schema=schema, no_network=True, huge_tree=True
    ):
        if element.getparent().tag.endswith("}" + parent):
            yield element
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]


def _read_list(read: Callable[[str], Any], text: str) -> list[Any]:
    return [read(item) for item in text.split()]


def _reader_of(value: Any, text: str) -> Callable[[str], Any]:
    if isinstance(value, list):
        return partial(_read_list, _READERS[type(value[0])])
    return (lambda text: " ".join(text.split())) if isinstance(value, str) and value != text else _READERS[type(value)]


@dataclass(slots=True)
class Recipe:
    """How an element becomes its dict. It stands for the tables that a user would write for a schema."""

    read: Callable[[str], Any] | None = None
    is_dict: bool = False
    attributes: dict[str, tuple[str, Callable[[str], Any]]] = field(default_factory=dict)
    defaults: dict[str, Any] = field(default_factory=dict)
    children: dict[str, tuple[str, str | None, "Recipe"]] = field(default_factory=dict)  # its key, and its list's

    def learn(self, element: Any, made: Any) -> None:
        self.is_dict = isinstance(made, dict)
        if (not self.is_dict or "#value" in made) and self.read in (None, str):
            self.read = _reader_of(made["#value"] if self.is_dict else made, element.text or "")
        if not self.is_dict:
            return
        written = {"@" + etree.QName(name).localname: name for name in element.keys()}  # noqa: SIM118
        for key in (key for key in made if key.startswith("@")):
            if key in written:
                self.attributes[written[key]] = key, _reader_of(made[key], element.get(written[key]))
            else:
                self.defaults[key] = made[key]
        lists = {key: iter(value) for key, value in made.items() if isinstance(value, list)}
        for child in element.iterchildren("*"):
            key = etree.QName(child).localname
            list_key = "#items" if key not in made else key if key in lists else None
            value = next(lists[list_key]) if list_key else made[key]
            recipe = self.children.setdefault(child.tag, (key, list_key, Recipe()))[2]
            recipe.learn(child, value[key] if list_key == "#items" else value)

    def make(self, element: Any) -> Any:
        if self.read and not self.is_dict:
            return self.read(element.text or "")
        made = self.defaults.copy()
        for name, text in element.items():
            key, read = self.attributes[name]
            made[key] = read(text)
        if self.read:
            made["#value"] = self.read(element.text or "")
        for child in element:
            if known := self.children.get(child.tag):
                key, list_key, recipe = known
                if list_key:
                    value = recipe.make(child)
                    made.setdefault(list_key, []).append(value if list_key == key else {key: value})
                else:
                    made[key] = recipe.make(child)
        return made


def recipe_from(elements: Iterable[Any], records: Iterable[Any]) -> Recipe:
    recipe = Recipe()
    for record, element in zip(records, elements, strict=False):
        recipe.learn(element, record)
    return recipe


def xml2arrow_parser(feed: Feed) -> Any:
    """A table's rows are all the children of one element, so its other children may give rows of nulls."""
    fields = [
        {"name": path, "xml_path": f"{feed.records}/{path}", "data_type": data_type, "nullable": True}
        for path, data_type in feed.columns.items()
    ]
    table = {"name": "records", "xml_path": feed.records.rpartition("/")[0], "levels": [], "fields": fields}
    feed.file(".yaml").write_text(json.dumps({"tables": [table]}))
    return XmlToArrowParser(str(feed.file(".yaml")))
