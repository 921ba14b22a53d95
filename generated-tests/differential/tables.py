"""Random elements with identity constraints."""

from collections.abc import Callable
from dataclasses import dataclass

from . import simple_types
from .dice import Dice
from .model import Attribute, ComplexType, Constraint, Element, Field, Group, Name, Particle, SimpleType, Type


@dataclass(frozen=True)
class Tables:
    dice: Dice
    name: Callable[[str, str], Name]  # a fresh one, for a symbol space and a namespace

    def table(self, name: Name, home: str) -> Element:
        """An element with rows under a key or unique constraint, and with references to them.

        A keyref stays on the element of its key, as Xerces-J loses the keys of all but the last child (Structures
        3.11.5).
        """
        dice = self.dice
        columns = [self.column(home) for _ in range(dice.choice((1, 1, 2, 3)))]
        if dice.chance(0.2):
            columns = [(Field(None), columns[0][1])]
        fields = [column for column, _ in columns]
        rows, key_paths = self.rows(home, columns)
        references, reference_paths = self.rows(home, columns)
        key = Constraint(dice.choice(("key", "unique")), self.name("constraint", home), key_paths, fields)
        keyref = Constraint("keyref", self.name("constraint", home), reference_paths, fields, key)
        both = dice.sample([rows, references], 2)
        content = Particle(Group("sequence", both)) if dice.chance(0.6) else Particle(Group("choice", both), 1, 3)
        return Element(name, ComplexType(None, particle=content), constraints=[key, keyref][: dice.choice((1, 2, 2))])

    def column(self, home: str) -> tuple[Field, SimpleType]:
        kind = simple_types.simple_type(self.dice)
        is_attribute = self.dice.chance(0.5)
        name = self.name("attribute", "") if is_attribute else self.name("element", home)
        return Field(name, is_attribute), kind

    def rows(self, home: str, columns: list[tuple[Field, SimpleType]]) -> tuple[Particle, list[list[Name | str]]]:
        """Gives a particle for some rows, and a selector that finds them."""
        dice = self.dice
        row = Element(self.name("element", home), self.row_type(columns))
        particle = Particle(row, dice.randint(0, 2), None)
        if dice.chance(0.6):
            return particle, [[row.name] if dice.chance(0.7) else [".//", row.name]]
        wrapper = Element(
            self.name("element", home), ComplexType(None, particle=Particle(Group("sequence", [particle])))
        )
        step: Name | str = dice.choice((wrapper.name, wrapper.name, "*", ".//"))
        unused: list[list[Name | str]] = [[Name(home, "absent")]] if dice.chance(0.3) else []
        return Particle(wrapper, 1, 2), [*unused, [step, row.name]]

    def row_type(self, columns: list[tuple[Field, SimpleType]]) -> Type:
        children, attributes = [], []
        for column, kind in columns:
            if column.name is None:
                return kind
            if column.is_attribute:
                preset = simple_types.preset(self.dice, kind, on_element=False) if self.dice.chance(0.1) else None
                use = "optional" if preset or self.dice.chance(0.2) else "required"
                attributes.append(Attribute(column.name, kind, use, preset))
            else:
                children.append(
                    Particle(Element(column.name, kind), *self.dice.choice([(1, 1)] * 8 + [(0, 1), (1, 2)]))
                )
        return ComplexType(None, particle=Particle(Group("sequence", children)), attributes=attributes)
