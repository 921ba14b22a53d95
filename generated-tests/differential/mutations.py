"""Small edits that bring a document to the edge of validity, or over it. It stays well-formed."""

from dataclasses import dataclass

from .dice import Dice
from .model import FOREIGN, XSD, XSI_NIL, XSI_TYPE, Name, Node, Schema, Text


def mutate(dice: Dice, schema: Schema, root: Node) -> None:
    editor = _Editor(dice, schema, list(root.walk()))
    edits = [editor.change_value] * 8 + [editor.drop_child, editor.repeat_child] * 2
    edits += [editor.move_child, editor.rename, editor.drop_attribute, editor.add_attribute]
    edits += [editor.add_text, editor.clear, editor.set_nil, editor.set_type]
    while not dice.choice(edits)():
        pass


def _copy(node: Node) -> Node:
    content = [_copy(item) if isinstance(item, Node) else item for item in node.content]
    return Node(node.name, dict(node.attributes), content, node.element_only)


@dataclass(frozen=True)
class _Editor:
    """Each edit says whether it found a place to apply."""

    dice: Dice
    schema: Schema
    nodes: list[Node]

    def node(self) -> Node:
        return self.dice.choice(self.nodes)

    def family(self) -> tuple[Node, Node] | None:
        pairs = [(parent, child) for parent in self.nodes for child in parent.children()]
        return self.dice.choice(pairs) if pairs else None

    def other_value(self, text: Text) -> Text:
        dice, kind = self.dice, text.type
        if kind and (kind.builtin == "anyURI" or dice.chance(0.7)):
            return Text(dice.choice(kind.doubtful if dice.chance(0.85) else kind.good), kind)
        at = dice.randint(0, len(text.value))
        return Text(text.value[:at] + dice.choice(("", *"019aZ-.: é")) + text.value[at + dice.randint(0, 1) :], kind)

    def change_value(self) -> bool:
        node = self.node()
        attributes = [(name, text) for name, text in node.attributes.items() if isinstance(text, Text)]
        if attributes and self.dice.chance(0.6):
            name, text = self.dice.choice(attributes)
            node.attributes[name] = self.other_value(text)
            return True
        if len(node.content) == 1 and isinstance(node.content[0], Text):
            node.content = [self.other_value(node.content[0])]
            return True
        return False

    def drop_child(self) -> bool:
        if family := self.family():
            parent, child = family
            parent.content.remove(child)
        return family is not None

    def repeat_child(self) -> bool:
        if family := self.family():
            parent, child = family
            parent.content.insert(parent.content.index(child), _copy(child))
        return family is not None

    def move_child(self) -> bool:
        if family := self.family():
            parent, child = family
            parent.content.remove(child)
            parent.content.insert(self.dice.randint(0, len(parent.content)), child)
        return family is not None

    def near_name(self, name: Name) -> Name:
        namespace = self.dice.choice((*self.schema.namespaces, "", FOREIGN))
        local = self.dice.choice((name.local + "x", name.local[:-1] + "z", name.local[:-1] or "z"))
        return name._replace(namespace=namespace) if self.dice.chance(0.5) else name._replace(local=local)

    def rename(self) -> bool:
        node = self.node()
        others = (self.near_name(node.name), self.node().name, self.dice.choice(self.schema.elements).name)
        node.name = self.dice.choice(others)
        return True

    def drop_attribute(self) -> bool:
        node = self.node()
        if not node.attributes:
            return False
        name = self.dice.choice(list(node.attributes))
        value = node.attributes.pop(name)
        if name not in (XSI_NIL, XSI_TYPE) and self.dice.chance(0.3):
            node.attributes[self.near_name(name)] = value
        return True

    def add_attribute(self) -> bool:
        borrowed = list(self.node().attributes.items())
        name, value = self.dice.choice([*borrowed, (self.near_name(Name("", "extra")), Text("1"))])
        self.node().attributes[name] = value
        return True

    def add_text(self) -> bool:
        node = self.node()
        node.content.insert(self.dice.randint(0, len(node.content)), Text(self.dice.choice(("x", " ", "\n", "\u00a0"))))
        return True

    def clear(self) -> bool:
        self.node().content = []
        return True

    def set_nil(self) -> bool:
        node = self.node()
        node.attributes[XSI_NIL] = Text(self.dice.choice(("true", "false")))
        if self.dice.chance(0.5):
            node.content = []
        return True

    def set_type(self) -> bool:
        names = [kind.name for kind in self.schema.types if kind.name] * 2
        names += [Name(XSD, local) for local in ("string", "int", "decimal", "anyType", "anySimpleType", "unknown")]
        self.node().attributes[XSI_TYPE] = self.dice.choice(names)
        return True
