"""The styles in which a document can be written."""

from __future__ import annotations

from collections.abc import Callable

from .tree import Node
from .values import Dice


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


class Writer:
    """Serialises nodes in the usual way. Attribute values never hold quotes."""

    def __init__(self, indent: str = "", prefix: str = "") -> None:
        self.indent = indent
        self.newline = "\n" if indent else ""
        self.prefix = prefix and prefix + ":"
        self.xmlns = "xmlns:" + prefix if prefix else "xmlns"

    def declaration(self) -> str:
        return '<?xml version="1.0" encoding="UTF-8"?>' + self.newline

    def gap(self, depth: int) -> str:
        return self.newline + self.indent * depth

    def start(self, name: str, attrs: dict[str, str]) -> str:
        if not attrs:
            return f"<{self.prefix}{name}>"
        pairs = "".join(f' {key}="{escape(value)}"' for key, value in attrs.items())
        return f"<{self.prefix}{name}{pairs}>"

    def end(self, name: str) -> str:
        return f"</{self.prefix}{name}>"

    def text(self, value: str) -> str:
        return escape(value)

    def element(self, node: Node, depth: int) -> str:
        start = self.start(node.name, node.attrs)
        if not node.body:
            return start[:-1] + "/>"
        return start + self.content(node.body, depth) + self.end(node.name)

    def content(self, body: str | list[Node | str], depth: int) -> str:
        if isinstance(body, str):
            return self.text(body)
        if isinstance(body[0], str):  # mixed content is never indented
            return "".join(self.text(part) if isinstance(part, str) else self.element(part, depth) for part in body)
        children = [self.gap(depth + 1) + self.element(child, depth + 1) for child in body if isinstance(child, Node)]
        return "".join(children) + self.gap(depth)


class AwkwardWriter(Writer):
    """Serialises the same content in legal but unusual ways."""

    GAPS = ("", "", " ", "\r\n", "\r\n", "\r\n\t", "\r\n   ", "\n ", "\r\n\r\n  ")
    PADS = ("",) * 12 + (" ", "  ", "\t", "\r\n ")
    COMMENTS = ("<!---->", "<!-- checked -->", "<!-- <old a='1'> & </old> -->", "<!--\r\n à voir -->")

    def __init__(self, dice: Dice) -> None:
        super().__init__()
        self.dice = dice

    def declaration(self) -> str:
        return "<?xml version='1.0'  encoding = \"utf-8\" ?>\r\n<!-- exported -->\r\n"

    def pad(self) -> str:
        return self.dice.pick(self.PADS)

    def gap(self, depth: int) -> str:
        gap = self.dice.pick(self.GAPS)
        return gap + self.dice.pick(self.COMMENTS) if self.dice.odds(0.03) else gap

    def start(self, name: str, attrs: dict[str, str]) -> str:
        pairs = [self.attribute(key, value) for key, value in attrs.items()]
        self.dice.shuffle(pairs)
        return f"<{name}{''.join(pairs)}{self.pad()}>"

    def attribute(self, key: str, value: str) -> str:
        quote = self.dice.pick("\"'")
        text = self.with_reference(value) if self.dice.odds(0.05) else escape(value)
        return f"{self.pad() or ' '}{key}{self.pad()}={self.pad()}{quote}{text}{quote}"

    def end(self, name: str) -> str:
        return f"</{name}{self.pad()}>"

    def text(self, value: str) -> str:
        disguise = self.with_reference if self.dice.odds(0.5) else self.with_markup
        return (disguise(value) if self.dice.odds(0.12) else escape(value)).replace("\n", "\r\n")

    def with_reference(self, value: str) -> str:
        at = self.dice.between(0, len(value) - 1)
        reference = self.dice.pick(("&#{};", "&#x{:X};", "&#x{:04x};")).format(ord(value[at]))
        return escape(value[:at]) + reference + escape(value[at + 1 :])

    def with_markup(self, value: str) -> str:
        """Split the value with a comment or a CDATA section."""
        at = self.dice.pick((0, self.dice.between(0, len(value) - 1)))
        if self.dice.odds(0.3):
            return escape(value[:at]) + self.dice.pick(self.COMMENTS) + escape(value[at:])
        return f"{escape(value[:at])}<![CDATA[{value[at:]}]]>"


STYLES: dict[str, Callable[[Dice], Writer]] = {
    "pretty": lambda dice: Writer("  "),
    "compact": lambda dice: Writer(),
    "prefixed": lambda dice: Writer("  ", dice.pick(("n", "ns", "ns2", "tns", "data"))),
    "awkward": AwkwardWriter,
}
