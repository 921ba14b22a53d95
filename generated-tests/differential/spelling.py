"""Spells a document as bytes, in one of the many ways that XML allows."""

from .dice import Dice
from .model import VALUE_PREFIXES, XSI, Name, Node, Text

_DOCTYPE = (
    '<!DOCTYPE root [<!NOTATION raw SYSTEM "raw"><!ENTITY photo SYSTEM "photo" NDATA raw>'
    '<!ENTITY logo SYSTEM "logo" NDATA raw><!ENTITY parsed "">]>\n'
)
_ASIDES = ("<!---->", "<!-- <a> & -->", "<?note?>", "<?note </a> ?>")
_PREFIXES = ("p", "n", "ns1", "xsi", "aPrefixLongerThanAWord", "é")
_IN_TEXT = {ord("&"): "&amp;", ord("<"): "&lt;", ord(">"): "&gt;", ord("\r"): "&#13;"}
_IN_ATTRIBUTES = _IN_TEXT | {ord('"'): "&quot;", ord("'"): "&apos;", ord("\t"): "&#9;", ord("\n"): "&#10;"}

# Direct code leaves the last bytes of a buffer to the engine, and would never see a small document without this.
_PADDING = " " * 200

Scope = dict[str, str]  # namespaces by prefix, the default one under ""


def spell(dice: Dice, root: Node) -> bytes:
    speller = _Speller(dice, root)
    encoding = dice.choice(["UTF-8"] * 17 + ["UTF-8-SIG", "UTF-16", "ISO-8859-1"])
    body = speller.aside() + speller.element(root, {"": ""}, 0) + speller.aside() + "\n"
    if encoding == "ISO-8859-1" and max(map(ord, body)) > 0xFF:
        encoding = "UTF-8"
    declared = encoding == "ISO-8859-1" or dice.chance(0.5)
    prolog = f'<?xml version="1.0" encoding="{encoding.removesuffix("-SIG")}"?>\n' if declared else ""
    text = prolog + _DOCTYPE * speller.has_doctype + body + _PADDING * dice.chance(0.7)
    return text.replace("\n", dice.choice(["\n"] * 8 + ["\r\n", "\r"])).encode(encoding)


def _builtins(root: Node) -> set[str]:
    items = [item for node in root.walk() for item in (*node.attributes.values(), *node.content)]
    return {name for item in items if isinstance(item, Text) and item.type for name in item.type.builtins()}


def _names(node: Node) -> list[Name]:
    return [node.name, *node.attributes, *(value for value in node.attributes.values() if isinstance(value, Name))]


class _Speller:
    def __init__(self, dice: Dice, root: Node) -> None:
        self.dice = dice
        self.noise = dice.choice((0, 0, 0.02, 0.2))  # Plain documents stay in direct code.
        self.indent = dice.choice(("", "  ", "  ", "\t"))
        self.prefers_default = dice.chance(0.6)
        self.declares_early = dice.chance(0.7)
        builtins = _builtins(root)
        self.has_doctype = "ENTITY" in builtins or dice.chance(0.03)
        self.value_prefixes = VALUE_PREFIXES if builtins & {"QName", "NOTATION"} else {}

    def odd(self) -> bool:
        return self.dice.chance(self.noise)

    def space(self) -> str:
        return self.dice.choice((" ", "\n", "\t ")) if self.odd() else ""

    def aside(self) -> str:
        return self.dice.choice(_ASIDES) if self.odd() else ""

    def element(self, node: Node, outer: Scope, depth: int) -> str:
        declared = self.declarations(node, outer, is_root=depth == 0)
        scope = outer | declared
        attributes = [
            (self.qname(name, scope, True), self.qname(value, scope) if isinstance(value, Name) else value.value)
            for name, value in node.attributes.items()
        ]
        attributes = [(f"xmlns:{prefix}".rstrip(":"), uri) for prefix, uri in declared.items()] + attributes
        if self.odd() or self.dice.chance(0.1):
            self.dice.shuffle(attributes)
        tag = self.qname(node.name, scope)
        start = f"<{tag}{''.join(self.attribute(*pair) for pair in attributes)}{self.space()}"
        if not node.content and self.dice.chance(0.6):
            return start + "/>"
        return f"{start}>{self.content(node, scope, depth)}</{tag}{self.space()}>"

    def declarations(self, node: Node, outer: Scope, is_root: bool) -> Scope:
        """Binds what the element needs, and now and then more, or a bound prefix anew."""
        declared = dict(self.value_prefixes) if is_root else {}
        values = [value for value in node.attributes.values() if isinstance(value, Name)]
        if any(not name.namespace for name in (node.name, *values)):
            declared |= {"": ""} if outer[""] else {}
        elif self.odd() or (self.prefers_default and node.name.namespace not in outer.values()):
            declared[""] = node.name.namespace
        if self.odd():
            declared[self.dice.choice(_PREFIXES)] = node.name.namespace or XSI
        for each in node.walk() if is_root and self.declares_early else [node]:
            for name in _names(each):
                scope = outer | declared
                usable = [prefix for prefix in scope if prefix or name not in each.attributes]
                if name.namespace and all(scope[prefix] != name.namespace for prefix in usable):
                    free = [prefix for prefix in _PREFIXES if prefix not in scope]
                    declared[self.dice.choice(free) if free else f"g{len(scope)}"] = name.namespace
        return declared

    def qname(self, name: Name, scope: Scope, is_attribute: bool = False) -> str:
        if not name.namespace:
            return name.local
        bound = [prefix for prefix, uri in scope.items() if uri == name.namespace and (prefix or not is_attribute)]
        prefix = self.dice.choice(bound) if self.odd() else bound[0]
        return f"{prefix}:{name.local}" if prefix else name.local

    def attribute(self, name: str, value: str) -> str:
        quote = "'" if self.odd() else '"'
        text = "".join(self.escaped(piece, _IN_ATTRIBUTES) for piece in self.pieces(value))
        if self.odd():
            text = text.replace(" ", self.dice.choice("\t\n"))  # The parser turns these back into spaces.
        return f" {self.space()}{name}{self.space()}={self.space()}{quote}{text}{quote}"

    def content(self, node: Node, scope: Scope, depth: int) -> str:
        margin = "\n" + self.indent * depth if self.indent and node.element_only and node.content else ""
        parts = []
        for item in node.content:
            parts += [margin and margin + self.indent, self.aside()]
            parts.append(self.text(item.value) if isinstance(item, Text) else self.element(item, scope, depth + 1))
        return "".join(parts) + self.aside() + margin

    def text(self, value: str) -> str:
        parts = []
        for piece in self.pieces(value):
            as_section = self.odd() and "]]>" not in piece and "\r" not in piece
            parts += [f"<![CDATA[{piece}]]>" if as_section else self.escaped(piece, _IN_TEXT), self.aside()]
        return "".join(parts)

    def pieces(self, value: str) -> list[str]:
        if not self.odd():
            return [value]
        first, second = sorted(self.dice.randint(0, len(value)) for _ in range(2))
        return [value[:first], value[first:second], value[second:]]

    def escaped(self, piece: str, table: dict[int, str]) -> str:
        if self.odd():
            return "".join(self.dice.choice(("&#{};", "&#x{:X};")).format(ord(character)) for character in piece)
        return piece.translate(table) + "&parsed;" * (self.has_doctype and self.odd())
