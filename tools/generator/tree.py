"""Elements, before they are written in some style."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field


@dataclass(slots=True)
class Node:
    """An element. Its body is a value, or children with text among them if mixed."""

    name: str
    body: str | list[Node | str]
    attrs: dict[str, str] = field(default_factory=dict)


def group(name: str, *children: Node | None, **attrs: str | None) -> Node:
    """Build an element, leaving out absent children and attributes."""
    present = {key: value for key, value in attrs.items() if value}
    return Node(name, [child for child in children if child], present)


def descendants(node: Node) -> Iterator[Node]:
    yield node
    for child in node.body if isinstance(node.body, list) else ():
        if isinstance(child, Node):
            yield from descendants(child)
