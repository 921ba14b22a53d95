"""Random schemas and documents, before they are spelled as XML."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

XSD = "http://www.w3.org/2001/XMLSchema"
XSI = "http://www.w3.org/2001/XMLSchema-instance"
FIRST = "urn:example:first"
SECOND = "urn:example:second"
FOREIGN = "urn:example:foreign"

# Every schema and document binds these prefixes, so that a QName value means the same in both.
VALUE_PREFIXES = {"q": "urn:example:q", "alias": "urn:example:q", "r": "urn:example:r"}


class Name(NamedTuple):
    namespace: str
    local: str


XSI_TYPE = Name(XSI, "type")
XSI_NIL = Name(XSI, "nil")

Facet = tuple[str, str]


@dataclass(eq=False)
class SimpleType:
    """`good` holds distinct valid values, ascending if there is an order. `doubtful` ones may or may not be valid."""

    name: Name | None
    builtin: str  # the nearest built-in ancestor, or "list" or "union"
    good: list[str]
    doubtful: list[str]
    base: SimpleType | None = None
    facets: list[Facet] = field(default_factory=list)
    parts: list[SimpleType] = field(default_factory=list)  # the item type, or the member types

    def builtins(self) -> set[str]:
        return {self.builtin}.union(*(part.builtins() for part in self.parts))


@dataclass(frozen=True)
class Preset:
    kind: str  # "default" or "fixed"
    value: str


@dataclass(eq=False)
class Attribute:
    name: Name
    type: SimpleType
    use: str = "optional"
    preset: Preset | None = None
    is_global: bool = False


@dataclass(eq=False)
class Wildcard:
    constraint: str
    process: str
    namespaces: list[str]  # some that it allows


@dataclass(eq=False)
class Group:
    compositor: str
    particles: list[Particle]
    name: Name | None = None


@dataclass(eq=False)
class Particle:
    term: Element | Wildcard | Group
    least: int = 1
    most: int | None = 1  # None is unbounded

    def elements(self) -> Iterator[Element]:
        if isinstance(self.term, Element):
            yield self.term
        elif isinstance(self.term, Group):
            for particle in self.term.particles:
                yield from particle.elements()


@dataclass(eq=False)
class ComplexType:
    """Holds what its own definition says. `value` is the type of simple content, inherited or not."""

    name: Name | None
    base: ComplexType | None = None
    derivation: str = "extension"
    particle: Particle | None = None
    value: SimpleType | None = None
    attributes: list[Attribute] = field(default_factory=list)
    any_attribute: Wildcard | None = None
    mixed: bool = False
    abstract: bool = False
    block: str = ""

    def all_particles(self) -> list[Particle]:
        inherited = self.base.all_particles() if self.base and self.derivation == "extension" else []
        return inherited + ([self.particle] if self.particle else [])

    def all_attributes(self) -> list[Attribute]:
        inherited = self.base.all_attributes() if self.base else []
        by_name = {attribute.name: attribute for attribute in inherited + self.attributes}
        return [attribute for attribute in by_name.values() if attribute.use != "prohibited"]


Type = SimpleType | ComplexType


@dataclass(frozen=True)
class Field:
    """A child, an attribute, or with no name the selected element itself."""

    name: Name | None
    is_attribute: bool = False


@dataclass(eq=False)
class Constraint:
    kind: str  # "key", "unique" or "keyref"
    name: Name
    paths: list[list[Name | str]]  # alternatives; a step is a name, "*" or ".//"
    fields: list[Field]
    refer: Constraint | None = None


@dataclass(eq=False)
class Element:
    name: Name
    type: Type | None  # None is anyType
    is_global: bool = False
    preset: Preset | None = None
    nillable: bool = False
    abstract: bool = False
    block: str = ""
    head: Element | None = None
    constraints: list[Constraint] = field(default_factory=list)


@dataclass
class Schema:
    """The global components of two schema documents, one for each namespace."""

    namespaces: tuple[str, str]
    types: list[Type] = field(default_factory=list)
    elements: list[Element] = field(default_factory=list)
    attributes: list[Attribute] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)


@dataclass(frozen=True)
class Text:
    """Character data, with the type that it was drawn from."""

    value: str
    type: SimpleType | None = None


@dataclass(eq=False)
class Node:
    """An element of a document. An attribute whose value is a Name gets a prefix when it is spelled."""

    name: Name
    attributes: dict[Name, Text | Name] = field(default_factory=dict)
    content: list[Node | Text] = field(default_factory=list)
    element_only: bool = False

    def children(self) -> list[Node]:
        return [item for item in self.content if isinstance(item, Node)]

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children():
            yield from child.walk()
