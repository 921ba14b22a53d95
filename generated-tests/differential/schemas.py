"""Random schemas. Most are valid; the rest compare the verdicts on schemas."""

from collections import defaultdict
from dataclasses import replace

from . import primitives, simple_types
from .dice import Dice
from .model import (
    FIRST,
    FOREIGN,
    SECOND,
    Attribute,
    ComplexType,
    Element,
    Group,
    Name,
    Particle,
    Schema,
    SimpleType,
    Type,
    Wildcard,
)
from .tables import Tables

# Short and long, prefixes of each other, keywords of C, and different only where C names are not.
_STEMS = (
    "a b c ab abc item items itemCount Item value type content any base id int default class errno"
    " x-y x.y x_y größe 名前 sevenCh eightChr exactlySixteenCh aNameThatSpansMoreThanThreeWords"
)
_COUNTS = [(1, 1)] * 8 + [(0, 1)] * 4 + [(0, None), (1, None)] * 2 + [(2, 2), (0, 3), (2, 3), (3, 4), (2, None), (0, 0)]
_LARGE_COUNTS = [(0, 300), (1, 17), (9, 12)]


def random_schema(dice: Dice) -> Schema:
    """The last global element is the one meant as the root."""
    return _Builder(dice).build()


class _Builder:
    """Components refer only to earlier ones, or optionally to themselves, so finite documents exist.

    `home` is the target namespace of the schema document in which a component is written.
    """

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.schema = Schema((dice.choice((FIRST, FIRST, "")), SECOND))
        self.taken: defaultdict[str, set[Name]] = defaultdict(set)
        self.used: list[Element | Group] = []
        self.has_ids = dice.chance(0.25)

    def build(self) -> Schema:
        dice, first = self.dice, self.schema.namespaces[0]
        steps = [self.named_simple_type, self.global_attribute, self.named_group, self.global_element]
        steps += [self.named_complex_type, self.derived_type, self.substitute] * 2
        for _ in range(dice.randint(0, 8)):
            dice.choice(steps)(SECOND if dice.chance(0.25) else first)
        root = ComplexType(None, particle=self.content(first, 0), attributes=self.attributes(first))
        if self.has_ids and all(attribute.type.builtin != "ID" for attribute in root.attributes):
            root.attributes.append(Attribute(Name("", "rootId"), primitives.builtin(dice, "ID"), "required"))
        self.schema.elements.append(Element(self.name("element", first), root, is_global=True))
        return self.schema

    def name(self, space: str, namespace: str, reuse: float = 0.0) -> Name:
        name = stem = Name(namespace, self.dice.choice(_STEMS.split()))
        while name in self.taken[space] and not self.dice.chance(reuse):
            name = Name(namespace, stem.local + str(self.dice.randint(1, 99)))
        self.taken[space].add(name)
        return name

    def complex_types(self) -> list[ComplexType]:
        return [kind for kind in self.schema.types if isinstance(kind, ComplexType)]

    def simple_type(self) -> SimpleType:
        dice = self.dice
        named = [kind for kind in self.schema.types if isinstance(kind, SimpleType)]
        if named and dice.chance(0.3):
            return dice.choice(named)
        if self.has_ids and dice.chance(0.2):
            return primitives.builtin(dice, dice.choice(("IDREF", "IDREFS")))
        if dice.chance(0.04):
            return primitives.builtin(dice, dice.choice(("NMTOKENS", "anySimpleType", "ENTITY", "ENTITIES")))
        return self.notation() if dice.chance(0.01) else simple_types.simple_type(dice)

    def notation(self) -> SimpleType:
        base = primitives.builtin(self.dice, "NOTATION")
        facets = [("enumeration", "q:gif")]
        return SimpleType(None, "NOTATION", ["q:gif", "alias:gif"], [*base.doubtful, "q:png"], base, facets)

    def named_simple_type(self, home: str) -> SimpleType:
        bases = [kind for kind in self.schema.types if isinstance(kind, SimpleType)]
        base = self.dice.choice(bases) if bases and self.dice.chance(0.4) else simple_types.simple_type(self.dice)
        kind = simple_types.restrict(self.dice, base) if base.name else base
        kind.name = self.name("type", home)
        self.schema.types.append(kind)
        return kind

    def global_attribute(self, home: str) -> None:
        self.schema.attributes.append(Attribute(self.name("attribute", home), self.simple_type(), is_global=True))

    def attributes(self, home: str) -> list[Attribute]:
        dice, result = self.dice, []
        for _ in range(dice.choice((0, 0, 0, 1, 1, 2, 3, 6))):
            attribute = Attribute(self.name("attribute", home if dice.chance(0.15) else ""), self.simple_type())
            if self.schema.attributes and dice.chance(0.2):
                attribute = replace(dice.choice(self.schema.attributes))
            if dice.chance(0.3):
                attribute.preset = simple_types.preset(dice, attribute.type, on_element=False)
            if dice.chance(0.35) and not (attribute.preset and attribute.preset.kind == "default"):
                attribute.use = "required"
            result.append(attribute)
        if self.has_ids and dice.chance(0.3):
            result.append(Attribute(self.name("attribute", ""), primitives.builtin(dice, "ID")))
        return list({attribute.name: attribute for attribute in result}.values())

    def wildcard(self, home: str) -> Wildcard:
        others = [namespace for namespace in (*self.schema.namespaces, FOREIGN) if namespace not in ("", home)]
        constraint, namespaces = self.dice.choice(
            [
                ("##any", [*others, home, ""]),
                ("##other", others),
                ("##other", others),
                ("##targetNamespace", [home]),
                (f"##local {FOREIGN}", ["", FOREIGN]),
                (f"{SECOND} {FOREIGN}", [SECOND, FOREIGN]),
            ]
        )
        return Wildcard(constraint, self.dice.choice(("skip", "skip", "lax", "lax", "lax", "strict")), namespaces)

    def content(self, home: str, depth: int) -> Particle:
        if self.dice.chance(0.88):
            return self.counted(self.group(home, depth))
        elements = [self.local_element(home, depth + 1) for _ in range(self.dice.randint(1, 5))]
        members = [Particle(element, self.dice.randint(0, 1)) for element in elements]
        return Particle(Group("all", members), self.dice.choice((0, 1, 1)))

    def counted(self, term: Element | Wildcard | Group) -> Particle:
        if isinstance(term, Group) and self.dice.chance(0.4):
            return Particle(term)
        large = isinstance(term, Element) and self.dice.chance(0.03)
        return Particle(term, *self.dice.choice(_LARGE_COUNTS if large else _COUNTS))

    def group(self, home: str, depth: int) -> Group:
        size = self.dice.randint(2, 5) if depth == 0 else self.dice.randint(1, 3)
        particles = [self.counted(self.term(home, depth + 1)) for _ in range(size)]
        # Xerces-J takes a choice without branches, which nothing matches (Structures 3.8.4), for empty content.
        is_choice = self.dice.chance(0.35) and any(particle.most != 0 for particle in particles)
        twice = [each.term for each in particles if each.least == each.most and _can_repeat(each.term)]
        if twice and not is_choice and self.dice.chance(0.2):
            particles.append(self.counted(self.dice.choice(twice)))
        return Group("choice" if is_choice else "sequence", particles)

    def term(self, home: str, depth: int) -> Element | Wildcard | Group:
        dice = self.dice
        if depth < 3 and dice.chance(0.18):
            return self.group(home, depth)
        shared: list[Element | Group] = [*self.schema.groups, *self.schema.elements]
        # Referring to a component twice tends to make a content model ambiguous.
        if (unused := [each for each in shared if each not in self.used or dice.chance(0.1)]) and dice.chance(0.35):
            self.used.append(dice.choice(unused))
            return self.used[-1]
        return self.wildcard(home) if dice.chance(0.06) else self.local_element(home, depth)

    def named_group(self, home: str) -> None:
        self.schema.groups.append(replace(self.group(home, 1), name=self.name("group", home)))

    def complex_type(self, home: str, depth: int) -> ComplexType:
        dice = self.dice
        kind = ComplexType(None, attributes=self.attributes(home))
        if dice.chance(0.25):
            value = simple_types.simple_type(dice)
            kind.value = value if value.name else self.named_simple_type(home)
        elif dice.chance(0.85):
            kind.particle = self.content(home, depth)
        kind.mixed = not kind.value and dice.chance(0.12)
        kind.any_attribute = self.wildcard(home) if dice.chance(0.12) else None
        return kind

    def named_complex_type(self, home: str) -> None:
        kind = self.complex_type(home, 1)
        kind.name = self.name("type", home)
        if kind.particle and not _is_all(kind.particle) and self.dice.chance(0.25):
            nested = Particle(Element(self.name("element", home), kind), 0, self.dice.choice((1, None)))
            kind.particle = Particle(Group("sequence", [kind.particle, nested]))
        kind.block = self.dice.choice(("extension", "restriction", "#all")) if self.dice.chance(0.08) else ""
        self.schema.types.append(kind)

    def derived_type(self, home: str) -> None:
        if not self.complex_types():
            self.named_complex_type(home)
        base = self.dice.choice(self.complex_types())
        kind = self.extension(base, home) if self.dice.chance(0.6) else self.restriction(base)
        base.abstract = base.abstract or (not base.block and self.dice.chance(0.15))
        self.schema.types.append(kind)

    def extension(self, base: ComplexType, home: str) -> ComplexType:
        inherited = {attribute.name for attribute in base.all_attributes()}
        own = [each for each in self.attributes(home) if each.name not in inherited and each.type.builtin != "ID"]
        kind = ComplexType(self.name("type", home), base, value=base.value, attributes=own, mixed=base.mixed)
        if not base.value and not any(map(_is_all, base.all_particles())) and self.dice.chance(0.8):
            kind.particle = self.counted(self.group(home, 2))
        return kind

    def restriction(self, base: ComplexType) -> ComplexType:
        """Repeats the base's declarations, so it goes into the same schema document."""
        assert base.name
        dice, home = self.dice, base.name.namespace
        particles = base.all_particles()
        elements = [element for particle in particles for element in particle.elements()]
        if len(particles) > 1 or any(not each.is_global and each.name.namespace not in ("", home) for each in elements):
            return self.extension(base, home)
        for element in elements:
            if not element.is_global:
                self.make_repeatable(element, home)
        kind = ComplexType(self.name("type", home), base, "restriction", mixed=base.mixed)
        kind.particle = self.narrow(particles[0]) if particles else None
        kind.value = simple_types.restrict(dice, base.value) if base.value else None
        for attribute in base.all_attributes():
            is_open = attribute.use == "optional" and not attribute.preset and attribute.type.name
            if is_open and attribute.name.namespace in ("", home) and dice.chance(0.6):
                kind.attributes.append(replace(attribute, use=dice.choice(("required", "prohibited"))))
        return kind

    def make_repeatable(self, element: Element, home: str) -> None:
        """Two declarations can share only a named type, and no identity constraint."""
        element.constraints = []
        if element.type and not element.type.name:
            element.type.name = self.name("type", home)
            self.schema.types.append(element.type)

    def narrow(self, particle: Particle) -> Particle:
        term = particle.term
        if isinstance(term, Group):
            inner = term if term.name else Group(term.compositor, [self.narrow(each) for each in term.particles])
            return replace(particle, term=inner)
        if particle.most == 0 or self.dice.chance(0.5):
            return particle
        most = self.dice.randint(max(particle.least, 1), min(particle.most or 99, particle.least + 3))
        return Particle(term, self.dice.randint(particle.least, most), most)

    def element(self, name: Name, home: str, depth: int) -> Element:
        dice = self.dice
        if depth < 3 and dice.chance(0.05):
            return Tables(dice, self.name).table(name, home)
        element = Element(name, self.element_type(home, depth), nillable=dice.chance(0.12))
        value = element.type.value if isinstance(element.type, ComplexType) else element.type
        if value and dice.chance(0.2):
            element.preset = simple_types.preset(dice, value, on_element=True)
        element.block = dice.choice(("extension", "restriction", "substitution")) if dice.chance(0.05) else ""
        return element

    def element_type(self, home: str, depth: int) -> Type | None:
        if self.complex_types() and self.dice.chance(0.3):
            return self.dice.choice(self.complex_types())
        if depth < 3 and self.dice.chance(0.25):
            return self.complex_type(home, depth)
        if self.has_ids and self.dice.chance(0.05):
            return primitives.builtin(self.dice, "ID")
        return None if self.dice.chance(0.03) else self.simple_type()

    def local_element(self, home: str, depth: int) -> Element:
        return self.element(self.name("element", home if self.dice.chance(0.85) else "", reuse=0.1), home, depth)

    def global_element(self, home: str) -> None:
        element = self.element(self.name("element", home), home, 1)
        element.is_global = True
        self.schema.elements.append(element)

    def substitute(self, home: str) -> None:
        if not self.schema.elements:
            self.global_element(home)
        head = self.dice.choice(self.schema.elements)
        derived = [kind for kind in self.schema.types if head.type is None or kind.base is head.type]
        kind = self.dice.choice([head.type, *derived])
        head.abstract = head.abstract or (not head.block and self.dice.chance(0.25))
        self.schema.elements.append(Element(self.name("element", home), kind, is_global=True, head=head))


def _is_all(particle: Particle) -> bool:
    return isinstance(particle.term, Group) and particle.term.compositor == "all"


def _can_repeat(term: Element | Wildcard | Group) -> bool:
    return isinstance(term, Element) and (term.is_global or term.type is None or term.type.name is not None)
