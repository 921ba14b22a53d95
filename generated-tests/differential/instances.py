"""Random documents that are meant to be valid."""

from . import primitives
from .dice import Dice
from .model import (
    XSD,
    XSI_NIL,
    XSI_TYPE,
    ComplexType,
    Constraint,
    Element,
    Field,
    Group,
    Name,
    Node,
    Particle,
    Preset,
    Schema,
    SimpleType,
    Text,
    Type,
    Wildcard,
)

_MAX_DEPTH = 12
_PROSE = ("text", " ", "a < b & c", "\n  ", "é名", "]]>", "a longer stretch of text, which spans several vectors")
_BUILTIN_SUBTYPES = {"decimal": "int", "integer": "short", "long": "byte", "string": "token", "anySimpleType": "date"}


def random_instance(dice: Dice, schema: Schema) -> Node:
    root = schema.elements[-1] if dice.chance(0.85) else dice.choice(schema.elements)
    return _Builder(dice, schema).element(root, 0)


def _derives(kind: Type | Element | None, ancestor: Type | Element) -> bool:
    while kind is not None and kind is not ancestor:
        kind = kind.head if isinstance(kind, Element) else kind.base
    return kind is ancestor


class _Builder:
    def __init__(self, dice: Dice, schema: Schema) -> None:
        self.dice = dice
        self.schema = schema
        self.budget = dice.choice((5, 15, 40))  # elements, after which only what is required is added
        self.respelling = dice.choice((0, 0, 0.1, 0.5))
        self.ids = 0

    def value(self, kind: SimpleType, preset: Preset | None = None) -> Text:
        if kind.builtin == "ID":
            self.ids += 1
            return Text(f"id{self.ids - 1}", kind)
        text = preset.value if preset and preset.kind == "fixed" else self.dice.choice(kind.good)
        if self.ids < 2 and "IDREF" in kind.builtins():
            text = text.replace("id1", "id0")
        return self.spelled(Text(text, kind))

    def spelled(self, text: Text) -> Text:
        if text.type and self.dice.chance(self.respelling):
            return Text(primitives.respell(self.dice, text.type, text.value), text.type)
        return text

    def element(self, declared: Element, depth: int) -> Node:
        dice = self.dice
        self.budget -= 1
        members = [each for each in self.schema.elements if _derives(each, declared) and not each.abstract]
        element = dice.choice(members) if members else declared
        node = Node(element.name)
        kind = self.actual_type(element.type)
        if kind and kind.name and (kind is not element.type or dice.chance(0.02)):
            node.attributes[XSI_TYPE] = kind.name
        if isinstance(kind, ComplexType):
            self.add_attributes(node, kind)
        if element.nillable and dice.chance(0.5):
            nil = dice.choice(("true", "true", "1", " true ", "false", "0"))
            node.attributes[XSI_NIL] = Text(nil, primitives.builtin(dice, "boolean"))
            if nil not in ("false", "0"):
                return node
        if depth < _MAX_DEPTH and not (element.preset and dice.chance(0.4)):
            self.add_content(node, kind, element.preset, depth)
        for constraint in element.constraints:
            self.satisfy(node, constraint)
        return node

    def actual_type(self, declared: Type | None) -> Type | None:
        dice = self.dice
        abstract = isinstance(declared, ComplexType) and declared.abstract
        if not abstract and (self.budget < 0 or dice.chance(0.6)):
            return declared
        if declared and declared.name and declared.name.namespace == XSD:
            subtype = _BUILTIN_SUBTYPES.get(declared.name.local)
            return primitives.builtin(dice, subtype) if subtype and dice.chance(0.2) else declared
        derived = [kind for kind in self.schema.types if declared is None or _derives(kind, declared)]
        usable = [kind for kind in derived if not (isinstance(kind, ComplexType) and kind.abstract)]
        return dice.choice(usable) if usable else declared

    def add_attributes(self, node: Node, kind: ComplexType) -> None:
        for attribute in kind.all_attributes():
            if attribute.use == "required" or self.dice.chance(0.65):
                node.attributes[attribute.name] = self.value(attribute.type, attribute.preset)
        if (wildcard := kind.any_attribute) and self.dice.chance(0.7):
            known = [each for each in self.schema.attributes if each.name.namespace in wildcard.namespaces]
            if known and self.dice.chance(0.7):
                attribute = self.dice.choice(known)
                node.attributes.setdefault(attribute.name, self.value(attribute.type))
            elif wildcard.process != "strict":
                node.attributes[Name(self.dice.choice(wildcard.namespaces), "extra")] = Text(self.dice.choice(_PROSE))

    def add_content(self, node: Node, kind: Type | None, preset: Preset | None, depth: int) -> None:
        if kind is None:
            self.add_anything(node, depth)
        elif isinstance(kind, SimpleType):
            node.content.append(self.value(kind, preset))
        elif kind.value:
            node.content.append(self.value(kind.value, preset))
        else:
            for particle in kind.all_particles():
                node.content += self.particle(particle, depth + 1)
            node.element_only = not kind.mixed
            if kind.mixed:
                self.add_prose(node)

    def add_prose(self, node: Node) -> None:
        for _ in range(self.dice.randint(0, 3)):
            node.content.insert(self.dice.randint(0, len(node.content)), Text(self.dice.choice(_PROSE)))

    def add_anything(self, node: Node, depth: int) -> None:
        if self.dice.chance(0.4):
            node.attributes[Name("", "extra")] = Text(self.dice.choice(_PROSE))
        while self.budget > 0 and self.dice.chance(0.35):
            node.content.append(self.wild(Wildcard("##any", "lax", [*self.schema.namespaces, ""]), depth + 1))
        self.add_prose(node)

    def wild(self, wildcard: Wildcard, depth: int) -> Node:
        known = [each for each in self.schema.elements[:-1] if each.name.namespace in wildcard.namespaces]
        if known and (wildcard.process == "strict" or (self.budget > 0 and self.dice.chance(0.5))):
            return self.element(self.dice.choice(known), depth)
        name = Name(self.dice.choice(wildcard.namespaces), self.dice.choice(("stranger", "unknown")))
        if wildcard.process == "strict" or self.dice.chance(0.1):
            kind = primitives.builtin(self.dice, self.dice.choice(("int", "date", "string")))
            return Node(name, {XSI_TYPE: Name(XSD, kind.builtin)}, [self.value(kind)])
        return self.element(Element(name, None), depth)

    def particle(self, particle: Particle, depth: int) -> list[Node]:
        most = particle.least + 3 if particle.most is None or particle.most > 20 else particle.most
        count = self.dice.choice((particle.least, most, self.dice.randint(particle.least, most)))
        nodes = []
        for done in range(count):
            if done < particle.least or self.budget > 0:
                nodes += self.term(particle.term, depth)
        return nodes

    def term(self, term: Element | Wildcard | Group, depth: int) -> list[Node]:
        if self.budget < -500:
            return []
        if isinstance(term, Element):
            return [self.element(term, depth)]
        if isinstance(term, Wildcard):
            return [self.wild(term, depth)]
        particles = [particle for particle in term.particles if particle.most != 0]
        if term.compositor == "choice":
            particles = [self.dice.choice(particles)]
        elif term.compositor == "all":
            self.dice.shuffle(particles)
        return [node for particle in particles for node in self.particle(particle, depth)]

    def satisfy(self, scope: Node, constraint: Constraint) -> None:
        """Drops most rows that repeat a key, and points most references at a row."""
        targets = [row for _, row in _rows(scope, constraint.refer)] if constraint.refer else []
        seen = set()
        for parent, row in _rows(scope, constraint):
            key = tuple(text and text.value for text in (_read(row, each) for each in constraint.fields))
            if self.dice.chance(0.04):
                continue
            if targets:
                self.copy_fields(self.dice.choice(targets), row, constraint.fields)
            elif constraint.refer or key in seen:
                parent.content.remove(row)
            seen.add(key)

    def copy_fields(self, source: Node, row: Node, fields: list[Field]) -> None:
        for field in fields:
            if text := _read(source, field):
                if field.name and field.is_attribute:
                    row.attributes[field.name] = self.spelled(text)
                elif holder := _holder(row, field):
                    holder.content = [self.spelled(text)]


def _rows(scope: Node, constraint: Constraint) -> list[tuple[Node, Node]]:
    """Gives each row with its parent. Rows have a name of their own, so the path's last step finds them."""
    name = constraint.paths[-1][-1]
    return [(parent, row) for parent in scope.walk() for row in parent.children() if row.name == name]


def _holder(row: Node, field: Field) -> Node | None:
    return next((child for child in row.children() if child.name == field.name), None) if field.name else row


def _read(row: Node, field: Field) -> Text | None:
    found: object = None
    if field.name and field.is_attribute:
        found = row.attributes.get(field.name)
    elif (holder := _holder(row, field)) and holder.content:
        found = holder.content[0]
    return found if isinstance(found, Text) else None
