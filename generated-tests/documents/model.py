"""Makes random edits to an ElementTree, and the script by which edits.c makes the same ones to structs."""

import copy
from random import Random
from xml.etree.ElementTree import Element

from .tables import XSI, Tables, read

ORDER = ["name", "price", "either", "at", "zip", "cost", "bid", "prose", "box", "{urn:f}other"]
DEFAULTS = {"width": "20", "hidden": "false"}
NIL = f"{{{XSI}}}nil"

# Attributes that only the model has.
LEFT_OUT = "_left_out_"
UNSURE = "_unsure"  # an array of bare values that has extras has been edited


def _tag(target: str) -> str:
    return ORDER[-1] if target == "any" else target


def _items(table: Element, target: str, row: int) -> list[Element]:
    if target == "row":
        return list(table)
    return table[row].findall("prose/*" if target == "prose" else _tag(target))


def _replace(row: Element, tag: str, children: list[Element]) -> None:
    others = [child for child in row if child.tag != tag]
    row[:] = sorted(others + children, key=lambda child: ORDER.index(child.tag))


def _leaf(tag: str, text: str) -> Element:
    element = Element(tag)
    element.text = text
    return element


def _marked(text: str) -> Element:
    table = read(text)
    for row in table:
        row.attrib |= {LEFT_OUT + name: "" for name in DEFAULTS if name not in row.attrib}
    return table


class Session:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self._tables = Tables(self._random)
        own, other = self._tables.table(), self._tables.table()
        self._table, self._source = _marked(own), _marked(other)
        self.script = [f"begin {self._random.choice(['attached', 'detached'])}", own, other]
        for _ in range(self._random.randint(0, 8)):
            self._random.choice([self._edit_array, self._edit_array, self._set_field])()
        self.script.append(f"write {self._random.choice(['text', 'text', 'binary'])}")

    @property
    def may_be_refused(self) -> bool:
        return any(UNSURE in row.attrib for row in self._table)

    def expected(self) -> Element:
        table = copy.deepcopy(self._table)
        for row in table:
            row.attrib = {name: value for name, value in row.attrib.items() if not name.startswith("_")}
        return table

    def _say(self, verb: str, target: str, *numbers: int) -> None:
        self.script.append(" ".join([verb, target, *map(str, numbers)]))

    def _edit_array(self) -> None:
        target = self._random.choice(["row", "row", "row", "zip", "cost", "bid", "prose", "any"])
        row = self._random.randrange(len(self._table))
        items = _items(self._table, target, row)
        had_extras = any(item.attrib for item in items)
        verb = self._random.choice(["delete", "swap", "copy", "graft", "sort" if target == "row" else "change"])
        if verb in ("copy", "graft"):
            self._insert(verb, target, row, items)
        elif len(items) > (target == "row"):
            self._rearrange(verb, target, row, items)
        if target == "row":
            self._table[:] = items
        elif target == "prose":
            self._table[row].findall("prose")[0][:] = items
        else:
            _replace(self._table[row], _tag(target), items)
        if target == "cost" and had_extras:
            self._table[row].set(UNSURE, "")

    def _insert(self, verb: str, target: str, row: int, items: list[Element]) -> None:
        origin = self._source if verb == "graft" else self._table
        other_row = self._random.randrange(len(origin))
        choices = _items(origin, target, other_row)
        if choices:
            index, other = self._random.randint(0, len(items)), self._random.randrange(len(choices))
            added = copy.deepcopy(choices[other])
            if target == "cost":
                added.attrib.clear()  # a bare number brings nothing along
            items.insert(index, added)
            self._say(verb, target, row, index, other_row, other)

    def _rearrange(self, verb: str, target: str, row: int, items: list[Element]) -> None:
        index, other = self._random.randrange(len(items)), self._random.randrange(len(items))
        number = self._tables.number()
        if verb == "delete":
            del items[index]
        elif verb == "swap":
            items[index], items[other] = items[other], items[index]
        elif verb == "sort":
            names = [(item.findtext("name") or "").rpartition("}")[2] for item in items]
            if len(set(names)) < len(names):
                return  # qsort leaves the order of equals open
            items[:] = [
                item for _, item in sorted(zip(names, items, strict=True), key=lambda pair: pair[0], reverse=True)
            ]
        elif items[index].tag in ("zip", "cost", "bid", "sum"):
            number = self._random.choice([0, number]) if target == "bid" else number
            items[index].attrib.pop(NIL, None)
            items[index].attrib |= {} if number else {NIL: "true"}
            items[index].text = f"{number:07}" if target == "zip" else str(number or "")
        else:
            return
        self._say(verb, target, row, index, 0, other, number)

    def _set_field(self) -> None:
        target = self._random.choice(["width", "hidden", "box", "either", "at", "price", "price", "garbage", "stale"])
        index, other = self._random.randrange(len(self._table)), self._random.randrange(len(self._source))
        row, number = self._table[index], self._tables.number()
        if target in DEFAULTS:
            number = self._random.choice([20, number] if target == "width" else [0, 1])
            row.set(target, str(number) if target == "width" else ["false", "true"][number])
            if LEFT_OUT + target in row.attrib and row.get(target) == DEFAULTS[target]:
                del row.attrib[target]
        elif target == "box":
            _replace(row, target, copy.deepcopy(self._source[other].findall("box")))
        elif target == "either":
            _replace(row, target, [_leaf(target, str(number))])
        elif target == "at":
            _replace(row, target, [_leaf(target, f"01:00:00.{number:09}".rstrip("0"))])
        elif target == "price":
            if "_no_price" in row.attrib:
                return  # to take a value away and give another is to change it
            number = self._random.choice([0, number, number])
            (price,) = row.findall(target) or [Element(target)]
            price.text = str(number)
            _replace(row, target, [price] if number else [])
            row.attrib |= {} if number else {"_no_price": ""}
        else:
            self._lose_extras(row)
        self._say("set", target, index, 0, other, 0, number)

    @staticmethod
    def _lose_extras(row: Element) -> None:
        """Those of the fields that Row adds to its base."""
        row.attrib.pop(UNSURE, None)
        for child in row:
            if child.tag in ("price", "cost"):
                child.attrib.clear()
            elif child.tag == "either" and child.text == "+1":
                child.text = "1"
            elif child.tag == "at" and (child.text or "").startswith("12"):
                child.text = "12:00:00"
