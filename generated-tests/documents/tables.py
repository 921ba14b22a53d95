"""Random documents for table.xsd, with extras on many values, and a form in which two of them can be compared."""

import io
import itertools
import re
from collections.abc import Callable
from random import Random
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

XSI = "http://www.w3.org/2001/XMLSchema-instance"
XSD = "http://www.w3.org/2001/XMLSchema"


class Tables:
    """No two values are equal, so an extra that has gone to another value shows."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._numbers = itertools.count(100)

    def number(self) -> int:
        return next(self._numbers)

    def table(self) -> str:
        rows = "".join(self._row() for _ in range(self._random.randint(1, 6)))
        location = self._maybe(' xsi:noNamespaceSchemaLocation="table.xsd"')
        return f'<table xmlns:xsi="{XSI}" xmlns:xs="{XSD}"{location}>{rows}</table>'

    def _maybe(self, text: str) -> str:
        return self._random.choice(["", text])

    def _some(self, make: Callable[[], str]) -> str:
        return "".join(make() for _ in range(self._random.randint(0, 3)))

    def _amount(self, tag: str) -> str:
        number = self.number()
        extras = [
            "",
            "",
            f' xsi:type="Money" currency="c{number}"' + self._maybe(' net="true"'),
            ' xsi:type="xs:int"',
            f' xsi:schemaLocation="urn:{number} {number}.xsd"',
        ]
        return f"<{tag}{self._random.choice(extras)}>{number}</{tag}>"

    def _prefixed(self, tag: str) -> str:
        return f'<{tag} xmlns:p="urn:{self.number()}">p:word</{tag}>'

    def _bid(self) -> str:
        return self._random.choice(['<bid xsi:nil="true"/>', self._amount("bid"), self._amount("bid")])

    def _item_of_prose(self) -> str:
        return self._random.choice([self._amount("sum"), self._prefixed("word")])

    def _foreign(self) -> str:
        number = self.number()
        return f'<f:other xmlns:f="urn:f" xmlns:p="urn:{number}" mark="{number}">p:word</f:other>'

    def _box(self) -> str:
        attributes = self._maybe(' size="1"') + self._maybe(' xsi:type="Box"')
        return f'<box xmlns:p="urn:{self.number()}"{attributes}><label>p:label</label></box>'

    def _row(self) -> str:
        number = self.number()
        attributes = self._random.choice(["", ' width="20"', ' width="7"']) + self._maybe(' hidden="false"')
        children = [
            f"<name>p:n{number}</name>",
            self._maybe(self._amount("price")),
            self._maybe(self._random.choice(["<either>+1</either>", "<either>true</either>"])),
            self._maybe(f"<at>12:00:00.000000000{number}1</at>"),
            self._some(lambda: f"<zip>{self.number():07}</zip>"),
            self._some(lambda: self._amount("cost")),
            self._some(self._bid),
            f"<prose>{self._some(self._item_of_prose)}</prose>",
            self._maybe(self._box()),
            self._some(self._foreign),
        ]
        unit = self._maybe(' unit="m"')
        return f'<row xmlns:p="urn:{number}"{attributes}{unit}>{"".join(children)}</row>'


def read(text: str) -> Element:
    """A tree in which each prefix of a text or of an xsi:type is replaced by its namespace."""
    scopes: list[dict[str, str]] = [{"": ""}]
    declared: dict[str, str] = {}

    def resolved(name: str) -> str:
        return re.sub(r"^([a-z]\w*):(?=[a-z])", lambda found: f"{{{scopes[-1][found[1]]}}}", name)

    events = ElementTree.iterparse(io.StringIO(text), ("start-ns", "start", "end"))
    for event, item in events:
        if event == "start-ns":
            declared.update([item])
        elif event == "start":
            scopes.append(scopes[-1] | declared)
            declared = {}
        else:
            item.text = resolved(item.text or "")
            if f"{{{XSI}}}type" in item.attrib:
                item.set(f"{{{XSI}}}type", resolved(item.get(f"{{{XSI}}}type")))
            scopes.pop()
    assert isinstance(item, Element)
    return item


def outline(element: Element, depth: int = 0) -> list[str]:
    own = f"{'  ' * depth}{element.tag} {sorted(element.attrib.items())} {element.text!r}"
    return [own, *(line for child in element for line in outline(child, depth + 1))]
