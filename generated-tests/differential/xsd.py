"""Writes a random schema as schema documents."""

from pathlib import Path
from xml.sax.saxutils import quoteattr

from .model import (
    FIRST,
    SECOND,
    VALUE_PREFIXES,
    XSD,
    Attribute,
    ComplexType,
    Constraint,
    Element,
    Group,
    Name,
    Particle,
    Preset,
    Schema,
    SimpleType,
    Type,
    Wildcard,
)

_PREFIXES = {XSD: "xs", FIRST: "a", SECOND: "b"}
_NOTATIONS = VALUE_PREFIXES["q"]


def write_schema(schema: Schema, directory: Path) -> Path:
    """Returns the document that imports the others."""
    files = {schema.namespaces[0]: "schema.xsd", SECOND: "second.xsd", _NOTATIONS: "notations.xsd"}
    bindings = {prefix: namespace for namespace, prefix in _PREFIXES.items()} | VALUE_PREFIXES
    for home, file in files.items():
        parts = [_tag("import", namespace=other, schemaLocation=files[other]) for other in files if other != home]
        if home == _NOTATIONS:
            parts = [_tag("notation", name=name, public=name) for name in ("gif", "png")]
        parts += _globals(schema, home)
        declarations = {f"xmlns:{prefix}": namespace for prefix, namespace in bindings.items()}
        text = _tag("schema", *parts, targetNamespace=home, elementFormDefault="qualified", **declarations)
        (directory / file).write_text(text + "\n", encoding="utf-8")
    return directory / "schema.xsd"


def _globals(schema: Schema, home: str) -> list[str]:
    def here(name: Name | None) -> bool:
        return name is not None and name.namespace == home

    return [
        *(_element(each) for each in reversed(schema.elements) if here(each.name)),
        *(_type(each) for each in schema.types if here(each.name)),
        *(_tag("group", _group(each), name=_local(each.name)) for each in schema.groups if here(each.name)),
        *(
            _typed("attribute", "type", each.type, name=each.name.local)
            for each in schema.attributes
            if here(each.name)
        ),
    ]


def _tag(tag: str, /, *children: str, **attributes: str) -> str:
    """Leaves out empty children, and empty attributes other than values."""
    kept = {key: value for key, value in attributes.items() if value or key in ("value", "default", "fixed")}
    start = f"<xs:{tag}" + "".join(f" {key}={quoteattr(value)}" for key, value in kept.items())
    body = "\n".join(filter(None, children)).replace("\n", "\n  ")
    return f"{start}>\n  {body}\n</xs:{tag}>" if body else start + "/>"


def _typed(tag: str, key: str, kind: Type | None, /, *children: str, **attributes: str) -> str:
    """Refers to a named type by the attribute `key`, and nests an anonymous one."""
    if kind and not kind.name:
        return _tag(tag, _type(kind), *children, **attributes)
    return _tag(tag, *children, **attributes, **{key: _qname(kind.name if kind else None)})


def _local(name: Name | None) -> str:
    return name.local if name else ""


def _qname(name: Name | None) -> str:
    return f"{_PREFIXES[name.namespace]}:{name.local}" if name and name.namespace else _local(name)


def _flag(value: bool) -> str:
    return "true" if value else ""


def _preset(preset: Preset | None) -> dict[str, str]:
    return {preset.kind: preset.value} if preset else {}


def _type(kind: Type) -> str:
    if isinstance(kind, SimpleType):
        return _tag("simpleType", _simple_derivation(kind), name=_local(kind.name))
    flags = {"mixed": _flag(kind.mixed), "abstract": _flag(kind.abstract), "block": kind.block}
    return _tag("complexType", *_complex_content(kind), name=_local(kind.name), **flags)


def _facets(kind: SimpleType) -> list[str]:
    return [_tag(name, value=value) for name, value in kind.facets]


def _simple_derivation(kind: SimpleType) -> str:
    if kind.base:
        return _typed("restriction", "base", kind.base, *_facets(kind))
    if kind.builtin == "list":
        return _typed("list", "itemType", kind.parts[0])
    named = " ".join(_qname(member.name) for member in kind.parts if member.name)
    return _tag("union", *(_type(member) for member in kind.parts if not member.name), memberTypes=named)


def _complex_content(kind: ComplexType) -> list[str]:
    parts = [_particle(kind.particle)] if kind.particle else []
    if kind.value and kind.derivation == "restriction":
        parts += _facets(kind.value)
    parts += map(_attribute, kind.attributes)
    if kind.any_attribute:
        parts.append(_wildcard("anyAttribute", kind.any_attribute))
    if base := kind.base or kind.value:
        derivation = _tag(kind.derivation, *parts, base=_qname(base.name))
        return [_tag("simpleContent" if kind.value else "complexContent", derivation)]
    return parts


def _attribute(attribute: Attribute) -> str:
    use = {"use": "" if attribute.use == "optional" else attribute.use} | _preset(attribute.preset)
    if attribute.is_global:
        return _tag("attribute", ref=_qname(attribute.name), **use)
    form = "qualified" if attribute.name.namespace else ""
    return _typed("attribute", "type", attribute.type, name=attribute.name.local, form=form, **use)


def _wildcard(tag: str, wildcard: Wildcard, /, **counts: str) -> str:
    return _tag(tag, namespace=wildcard.constraint, processContents=wildcard.process, **counts)


def _particle(particle: Particle) -> str:
    bounds = {"minOccurs": particle.least, "maxOccurs": "unbounded" if particle.most is None else particle.most}
    counts = {key: str(bound) for key, bound in bounds.items() if bound != 1}
    term = particle.term
    if isinstance(term, Wildcard):
        return _wildcard("any", term, **counts)
    if isinstance(term, Group):
        return _tag("group", ref=_qname(term.name), **counts) if term.name else _group(term, **counts)
    if term.is_global:
        return _tag("element", ref=_qname(term.name), **counts)
    return _element(term, form="" if term.name.namespace else "unqualified", **counts)


def _group(group: Group, /, **counts: str) -> str:
    return _tag(group.compositor, *map(_particle, group.particles), **counts)


def _element(element: Element, /, **more: str) -> str:
    head = element.head
    return _typed(
        "element",
        "type",
        None if head and head.type is element.type else element.type,
        *map(_constraint, element.constraints),
        name=element.name.local,
        substitutionGroup=_qname(head.name if head else None),
        nillable=_flag(element.nillable),
        abstract=_flag(element.abstract),
        block=element.block,
        **_preset(element.preset),
        **more,
    )


def _constraint(constraint: Constraint) -> str:
    paths = ["/".join(step if isinstance(step, str) else _qname(step) for step in path) for path in constraint.paths]
    selector = _tag("selector", xpath="|".join(paths).replace("///", "//"))
    fields = [_tag("field", xpath="@" * each.is_attribute + (_qname(each.name) or ".")) for each in constraint.fields]
    refer = _qname(constraint.refer.name if constraint.refer else None)
    return _tag(constraint.kind, selector, *fields, name=constraint.name.local, refer=refer)
