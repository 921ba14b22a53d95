"""Whether the checker's JSON holds exactly what Xerces-J found in a document, in the same order.

Which children get a key and which go into "#items" is the compiler's choice, so either is accepted.
"""

import json
from decimal import Decimal

from .judge import Attribute, Element, Named, Value
from .model import XSI
from .values import same_value

Object = dict[str, object]


class _Difference(Exception):
    def __init__(self, path: str, problem: str) -> None:
        super().__init__(f"{path or '/'}: {problem}"[:500])


def difference(root: Element, text: str) -> str | None:
    """Describes the first difference, if there is one."""
    try:
        found = json.loads(text, parse_int=Decimal, parse_float=Decimal, object_pairs_hook=_without_repeats)
        if not isinstance(found, dict):
            return "the JSON is not an object"
        _content([root], found, "", ordered=True)
    except json.JSONDecodeError as error:
        return f"bad JSON: {error}"
    except _Difference as error:
        return str(error)
    return None


def _without_repeats(pairs: list[tuple[str, object]]) -> Object:
    result = dict(pairs)
    if len(result) < len(pairs):
        raise _Difference("", f"a key is repeated among {[key for key, _ in pairs]}")
    return result


def _expanded(item: Named) -> str:
    return f"{{{item['namespace']}}}{item['local']}"


def _element(expected: Element, found: object, path: str) -> None:
    instance = {each["local"]: each["text"].strip() for each in expected["attributes"] if each["namespace"] == XSI}
    is_nil = expected["declared"] and instance.get("nil") in ("true", "1")
    members: Object = dict(found) if isinstance(found, dict) else {"#value": found}

    named_type = instance.get("type", "").rpartition(":")[2]
    if (expected["retyped"] or "#type" in members) and members.pop("#type", None) != named_type:
        raise _Difference(path, f"#type should be {named_type!r}")
    for attribute in sorted(expected["attributes"], key=lambda each: each["namespace"] != ""):
        _attribute(attribute, members, path)

    if is_nil:
        if members.pop("#value", "absent") is not None:
            raise _Difference(path, "should be null")
    elif expected["value"] is not None:
        _value(expected["value"], members.pop("#value", None), path)
    keeps_text = expected["variety"] == "mixed"
    content = [item for item in expected["content"] if keeps_text or not isinstance(item, str)]
    _content(content, members, path, ordered=not expected["unordered"])


def _attribute(expected: Attribute, members: Object, path: str) -> None:
    """Takes the attribute out of `members`. One that a wildcard let in may be typed, or be its text."""
    key = next((key for key in ("@" + _expanded(expected), "@" + expected["local"]) if key in members), None)
    if expected["namespace"] == XSI:
        if key and (key != "@" + expected["local"] or members[key] == expected["text"]):
            del members[key]
        return
    path += "/@" + expected["local"]
    if key is None:
        raise _Difference(path, "is missing")
    found = members.pop(key)
    if expected["declared"] or found != expected["text"]:
        value = expected["value"]
        _value({"kind": "string", "text": expected["text"]} if value is None else value, found, path)


def _value(expected: Value, found: object, path: str) -> None:
    if not same_value(expected, found):
        raise _Difference(path, f"should be {expected}, but is {found!r}")


def _content(expected: list[Element | str], members: Object, path: str, ordered: bool) -> None:
    rest = list(expected)
    for key, value in members.items():
        if key != "#items":
            _field(rest, key, value, path, ordered, members)
            continue
        if not isinstance(value, list) or not value:
            raise _Difference(path, "#items should be an array with something in it")
        for item in value:
            if isinstance(item, dict) and len(item) == 1:
                ((name, child),) = item.items()
                _element(_take(rest, name, path, ordered, item), child, f"{path}/{name}")
            elif rest and rest[0] == item:
                del rest[0]
            else:
                raise _Difference(path, f"has {item!r} in place of {_describe(rest)}")
    if rest:
        raise _Difference(path, f"lacks {_describe(rest)}")


def _field(rest: list[Element | str], key: str, value: object, path: str, ordered: bool, siblings: Object) -> None:
    first = _take(rest, key, path, ordered, siblings)
    if not isinstance(value, list) or _is_list_value(first, value):
        _element(first, value, f"{path}/{key}")
        return
    if not value:
        raise _Difference(path, f"{key} is an empty array")
    for number, item in enumerate(value, 1):
        _element(first if number == 1 else _take(rest, key, path, ordered, siblings), item, f"{path}/{key}[{number}]")


def _is_list_value(element: Element, array: list[object]) -> bool:
    """Tells the value of one element from the array of a repeated one."""
    return isinstance(element["value"], list) and not any(isinstance(item, list | dict) for item in array)


def _take(rest: list[Element | str], key: str, path: str, ordered: bool, siblings: Object) -> Element:
    for index, item in enumerate(rest[:1] if ordered else rest):
        if isinstance(item, str):
            continue
        if key == _expanded(item) or (key == item["local"] and (ordered or _expanded(item) not in siblings)):
            del rest[index]
            return item
    raise _Difference(path, f"has {key} in place of {_describe(rest)}")


def _describe(rest: list[Element | str]) -> str:
    if not rest:
        return "nothing"
    return repr(rest[0]) if isinstance(rest[0], str) else _expanded(rest[0])
