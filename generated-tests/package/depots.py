"""Seeded documents of depot.xsd, full of what misleads a reader that looks for records as text."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

DEPOT_SCHEMA = Path(__file__).with_name("depot.xsd")

_NAMESPACE = "urn:depot"
_LOOKALIKES = ('<item id="-1">', "</item>", '<item id="-2"/>', "</shelf>", "<d:item>", "/>", "<", ">", '"', "'")
_MARKS = ("<!--", "-->", "<![CDATA[", "]]>", "<?", "?>", "<!DOCTYPE x [", "]", "?", "- ")
_LETTERS = ("a", " ", "é", "ÿ©", "€", "😀", "\n", "\r\n", "\r")


@dataclass
class Depot:
    """Only records have faults, and those only if it is `spoiled`."""

    dice: Random
    spoiled: bool = False
    encoding: str = "utf-8"
    kinds: tuple[str, ...] = ("Plain", "Interleaved", "Paired", "Ambiguous")  # of shelves
    count: int = 0

    def document(self) -> bytes:
        pick = self.dice.choice
        prefix, declaration = self._declared(None, {})
        scope = {prefix: _NAMESPACE}
        head = self._element("head", scope, "", self._leaf("städte", scope) + self._leaf("year", scope, "2026"))
        tags = "".join(self._leaf("tag", scope) for _ in range(pick([0, 3])))
        shelves = "".join(self._shelf(scope) + self._between() for _ in range(self.dice.randint(2, 5)))
        name = f"{prefix}:depot".lstrip(":")
        doctype = pick(["", f'<!DOCTYPE {name} [<!ATTLIST {name} name CDATA "a>b"><!-- <item> -->]>'])
        attributes = f'{declaration} xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:k="urn:outer"'
        text = (
            f'<?xml version="1.0" encoding="{self.encoding}"?>{self._between()}{doctype}<{name}{attributes}>'
            f"{self._between()}{head}{tags}{shelves}{self._leaf('total', scope, '1')}</{name}>{self._between()}"
        )
        return pick([b"", b"\xef\xbb\xbf" * (self.encoding == "utf-8")]) + text.encode(self.encoding)

    def _noise(self, without: str = "\0") -> str:
        letters = [letter for letter in _LETTERS if letter.encode(self.encoding, "ignore")]
        words = self.dice.choices([*_LOOKALIKES, *_MARKS, *letters * 2], k=self.dice.choice([0, 2, 5, 20]))
        text = "".join(words)
        while without in text:
            text = text.replace(without, "")
        return text

    def _escaped(self) -> str:
        return self._noise("]]>").replace("<", "&lt;")

    def _between(self) -> str:
        comment, instruction = f"<!--{self._noise('--')} -->", f"<?p {self._noise('?>')}?>"
        return self.dice.choice(["", "", "\n  ", "\r\n", "\r", comment, instruction, comment + "\n" + instruction])

    def _text(self) -> str:
        return self._escaped() + " " + self.dice.choice(["", self._between(), f"<![CDATA[{self._noise(']]>')}]]>"])

    def _attribute(self, name: str) -> str:
        quote = self.dice.choice("\"'")
        return self.dice.choice(["", f" {name} = {quote}{self._escaped().replace(quote, '')}{quote}"])

    def _declared(self, chance: float | None, scope: dict[str, str]) -> tuple[str, str]:
        """A prefix of the depot's namespace, and its declaration if it is new."""
        if chance is not None and self.dice.random() > chance:
            return self.dice.choice(sorted(prefix for prefix in scope if scope[prefix] == _NAMESPACE)), ""
        prefix = self.dice.choice(["", "d", f"n{self.count}"])
        return prefix, f' xmlns:{prefix}="{_NAMESPACE}"'.replace(":=", "=")

    def _element(self, local: str, scope: dict[str, str], attributes: str, content: str) -> str:
        prefix, declaration = self._declared(0.15, scope)
        name = f"{prefix}:{local}".lstrip(":")
        start = f"<{name}{attributes}{declaration}{self.dice.choice(['', '', ' '])}"
        return f"{start}/>" if not content and self.dice.random() < 0.7 else f"{start}>{content}</{name}>"

    def _leaf(self, local: str, scope: dict[str, str], value: str | None = None) -> str:
        return self._element(local, scope, "", self._text() if value is None else value)

    def _value(self, good: object, bad: str) -> str:
        return bad if self.spoiled and self.dice.random() < 0.12 else str(good)

    def _item(self, scope: dict[str, str], depth: int = 0) -> str:
        self.count += 1
        attributes = f' id="{self._value(self.count, "é")}"{self._attribute("text")}'
        if self.dice.random() < 0.3:
            return self._element("item", scope, attributes + self.dice.choice(["", ' xsi:nil="true"']), "")
        parts = [
            self._leaf("note", scope),
            self._leaf("kind", scope, self._value("k:box", "unbound:box")),
            self._leaf("count", scope, self._value("1<!--<item>-->2", "300")),
            self._value("", "<stranger/>"),
            *(self._item(scope, depth + 1) for _ in range(self.dice.randint(0, 2 - depth))),
        ]
        content = "".join(part + self._between() for part in parts if self.dice.random() < 0.6)
        return self._element("item", scope, attributes, content)

    def _children(self, kind: str, scope: dict[str, str]) -> list[str]:
        def items(least: int, most: int) -> list[str]:
            return [self._item(scope) for _ in range(self.dice.randint(least, most))]

        def others() -> list[str]:
            foreign = ['<item xmlns="urn:other"><item/></item>', '<d:item xmlns:d="urn:other"/>', "<k:item/>"]
            return self.dice.choices([self._leaf("gap", scope), *foreign], k=self.dice.randint(0, 2))

        if kind == "Plain":
            return items(2, 9)
        if kind == "Interleaved":
            return [child for _ in range(4) for child in items(0, 2) + others()]
        if kind == "Paired":
            groups = [items(2, 3) + [self._leaf("gap", scope)] * self.dice.randint(0, 1) for _ in range(3)]
            return [child for group in groups for child in group]
        return [*items(0, 3), self._leaf("line", scope, ""), *items(1, 2), *others(), *items(0, 2)]

    def _shelf(self, outer: dict[str, str]) -> str:
        """It binds the prefix of its records' QNames again, and may take another for their names."""
        kind = self.dice.choice(self.kinds)
        attributes = f' xsi:type="t:{kind}" xmlns:t="{_NAMESPACE}"{self._attribute("label")}'
        attributes += self.dice.choice(["", f' xmlns:k="urn:shelf{self.count}"'])
        scope = outer | {"t": _NAMESPACE} if self.dice.random() < 0.5 else outer
        children = [self._leaf("größe", scope, f"{self.count}<?p <item>?>0"), *self._children(kind, scope)]
        return self._element("shelf", outer, attributes, "".join(self._between() + child for child in children))
