"""Random schemas whose root repeats <t>. Its type T may extend or restrict a type B. The compiler may refuse some."""

from dataclasses import dataclass, replace

from differential.dice import Dice

from .models import HEAD, MEMBER, UNBOUNDED, Group, Model, OpenContent, Particle, Wildcard

NESTED, NILLABLE = "n", "b"
DECLARED = ("a", NILLABLE, "c", "d", HEAD, NESTED)
NAMES = (*DECLARED, MEMBER, "z", "x:p", "x:q", "y:p")
PREFIXES = 'xmlns:x="urn:x" xmlns:y="urn:y"'

_NAMESPACES = {"": "##local", "x": "urn:x", "y": "urn:y"}
_COUNTS = ((1, 1), (1, 1), (0, 1), (0, 1), (0, UNBOUNDED), (0, UNBOUNDED), (1, UNBOUNDED), (2, 3), (0, 2))


@dataclass(frozen=True)
class Schema:
    text: str
    model: Model  # of T
    is_mixed: bool
    names_type: bool  # <t> is declared as a B, so it needs xsi:type


def _wildcard(dice: Dice) -> Wildcard:
    prefixes = dice.some(list(_NAMESPACES), 3)
    words = ["##defined", "##definedSibling", *(name for name in NAMES if name.rpartition(":")[0] in prefixes)]
    return Wildcard(frozenset(prefixes), frozenset(dice.some(words, 2) if dice.chance(0.4) else ()), dice.chance(0.5))


def _leaf(dice: Dice, names: list[str]) -> Particle:
    """Mostly takes its name out of `names`, since a second use may be ambiguous."""
    term = _wildcard(dice) if not names or dice.chance(0.2) else names.pop() if dice.chance(0.9) else names[-1]
    least, most = dice.choice(_COUNTS)
    return Particle(term, 0 if term == NESTED else least, most)


def _group(dice: Dice, names: list[str], is_all: bool, depth: int = 0) -> Particle:
    members = tuple(
        _group(dice, names, False, depth + 1) if not is_all and depth < 2 and dice.chance(0.2) else _leaf(dice, names)
        for _ in range(dice.randint(1, 3))
    )
    if is_all:
        return Particle(Group("all", members))
    counts = dice.choice(_COUNTS) if dice.chance(0.3) else (1, 1)
    return Particle(Group("choice" if dice.chance(0.25) else "sequence", members), *counts)


def _narrowed(dice: Dice, particle: Particle) -> Particle:
    if isinstance(particle.term, Group):
        members = tuple(_narrowed(dice, member) for member in particle.term.particles)
        return replace(particle, term=replace(particle.term, particles=members))
    return replace(particle, max=max(particle.min, 1)) if dice.chance(0.5) else particle


def _spell_wildcard(wildcard: Wildcard, counts: str = "") -> str:
    is_negated = len(wildcard.prefixes) == 2
    listed = " ".join(uri for prefix, uri in _NAMESPACES.items() if (prefix in wildcard.prefixes) != is_negated)
    return (
        f'<xs:any {"notNamespace" if is_negated else "namespace"}="{listed}" {counts}'
        f' notQName="{" ".join(sorted(wildcard.excluded))}" processContents="{"lax" if wildcard.is_lax else "skip"}"/>'
    )


def _spell(particle: Particle) -> str:
    term = particle.term
    counts = f'minOccurs="{particle.min}" maxOccurs="{"unbounded" if particle.max == UNBOUNDED else particle.max}"'
    if isinstance(term, Wildcard):
        return _spell_wildcard(term, counts)
    if isinstance(term, Group):
        return f"<xs:{term.compositor} {counts}>\n{''.join(map(_spell, term.particles))}</xs:{term.compositor}>\n"
    if term == HEAD:
        return f'<xs:element ref="{HEAD}" {counts}/>\n'
    kind = "T" if term == NESTED else "xs:int"
    return f'<xs:element name="{term}" type="{kind}" nillable="{int(term == NILLABLE)}" {counts}/>\n'


def _spell_model(model: Model) -> str:
    if not model.open:
        return _spell(model.particle)
    wildcard = _spell_wildcard(model.open.wildcard)
    return f'<xs:openContent mode="{model.open.mode}">{wildcard}</xs:openContent>\n{_spell(model.particle)}'


def _open_content(dice: Dice) -> OpenContent | None:
    return OpenContent("interleave" if dice.chance(0.6) else "suffix", _wildcard(dice)) if dice.chance(0.6) else None


def _joined(base: Particle, own: Particle) -> Particle:
    if isinstance(base.term, Group) and isinstance(own.term, Group) and base.term.compositor == "all":
        return Particle(Group("all", base.term.particles + own.term.particles))
    return Particle(Group("sequence", (base, own)))


def random_schema(dice: Dice) -> Schema:
    names = dice.sample(DECLARED, len(DECLARED))
    is_all, is_mixed = dice.chance(0.4), dice.chance(0.2)
    base = own = whole = Model(_group(dice, names, is_all), _open_content(dice))
    derivation = dice.choice(("", "extension", "restriction"))
    if derivation == "extension":
        own = Model(_group(dice, names, is_all), None if base.open else _open_content(dice))
        whole = Model(_joined(base.particle, own.particle), base.open or own.open)
    elif derivation == "restriction":
        own = whole = Model(_narrowed(dice, base.particle), base.open if dice.chance(0.6) else None)
    start = f'<xs:complexType mixed="{int(is_mixed)}"'
    types = f'{start} name="{"B" if derivation else "T"}">{_spell_model(base)}</xs:complexType>\n'
    if derivation:
        types += f'{start} name="T"><xs:complexContent><xs:{derivation} base="B">\n{_spell_model(own)}'
        types += f"</xs:{derivation}></xs:complexContent></xs:complexType>\n"
    names_type = bool(derivation) and dice.chance(0.3)
    text = f"""<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" {PREFIXES}>
<xs:element name="r"><xs:complexType><xs:sequence>
<xs:element name="t" type="{"B" if names_type else "T"}" maxOccurs="unbounded"/>
</xs:sequence></xs:complexType></xs:element>
<xs:element name="{HEAD}" type="xs:int"/><xs:element name="{MEMBER}" type="xs:int" substitutionGroup="{HEAD}"/>
{types}</xs:schema>"""
    return Schema(text, whole, is_mixed, names_type)
