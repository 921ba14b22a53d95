"""Compares the checker's JSON with what ElementTree reads, for documents without defaults, lists or nil."""

import base64
import json
import re
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

_INSTANT = re.compile(r"(\d{4}-\d\d-\d\d(?:T\d\d:\d\d:\d\d)?)(\.\d+)?(Z|[-+]\d\d:\d\d)?")


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _without_padding(instant: re.Match[str]) -> str:
    return instant[1] + (instant[2] or "").rstrip("0").rstrip(".") + (instant[3] or "").replace("+00:00", "Z")


class Comparison:
    """`kinds` says which local names hold a "double", "token", "hex" or "base64", since JSON does not."""

    def __init__(self, kinds: dict[str, str]) -> None:
        self._kinds = kinds

    def check(self, document: Path, text: str) -> None:
        root = ElementTree.parse(document).getroot()
        self._content([root], json.loads(text, parse_float=Decimal, parse_int=Decimal))

    def _value(self, name: str, text: str, found: Any) -> None:
        kind = self._kinds.get(name)
        if isinstance(found, bool):
            assert found == (text.strip() in ("true", "1"))
        elif kind == "double":
            assert repr(float(found)) == repr(float(text))
        elif isinstance(found, Decimal):
            assert found == Decimal(text)
        elif kind == "base64":
            assert base64.b64decode(found) == base64.b64decode(text)
        elif kind == "hex":
            assert bytes.fromhex(found) == bytes.fromhex(text)
        else:
            text = " ".join(text.split()) if kind == "token" else text
            assert _INSTANT.sub(_without_padding, found) == _INSTANT.sub(_without_padding, text)

    def _element(self, element: Element, found: Any) -> None:
        members = dict(found) if isinstance(found, dict) else {"#value": found}
        for name, text in element.attrib.items():
            self._value(_local(name), text, members.pop(f"@{_local(name)}"))
        if "#value" in members:
            self._value(_local(element.tag), element.text or "", members.pop("#value"))
            assert not members
            assert not len(element)
        elif "#items" in members:
            self._content([item for item in _items(element) if item != ""], members)
        else:
            assert not "".join(item for item in _items(element) if isinstance(item, str)).strip()
            self._content(list(element), members)

    def _content(self, expected: list[Any], members: dict[str, Any]) -> None:
        for item, (name, found) in zip(expected, _in_order(members), strict=True):
            if isinstance(item, str):
                assert (name, found) == ("#text", item)
            else:
                assert name == _local(item.tag)
                self._element(item, found)


def _items(element: Element) -> Iterator[str | Element]:
    yield element.text or ""
    for child in element:
        yield child
        yield child.tail or ""


def _in_order(members: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, member in members.items():
        for item in member if isinstance(member, list) else [member]:
            if key != "#items":
                yield key, item
            else:
                yield from [("#text", item)] if isinstance(item, str) else item.items()
