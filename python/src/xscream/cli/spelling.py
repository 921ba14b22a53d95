"""Spells whole Arrow arrays as text and as JSON, with exact numbers. Null stays null."""

import base64
import json
from typing import Any

import pyarrow
import pyarrow.compute as compute
from pyarrow import types

_TEXT = pyarrow.large_string()
_ESCAPES = {"\\": r"\\", '"': r"\"", "\n": r"\n", "\r": r"\r", "\t": r"\t"}


def as_text(array: Any) -> Any:
    if types.is_binary(array.type):
        values = array.to_pylist()
        return pyarrow.array([None if value is None else base64.b64encode(value) for value in values], _TEXT)
    text = array.cast(_TEXT)
    if types.is_timestamp(array.type) or types.is_time(array.type):
        return _replace(compute.replace_substring(text, " ", "T"), r"(?:\.0+|(\.\d*[1-9])0+)(Z?)$", r"\1\2")
    if types.is_decimal(array.type):
        return _replace(_replace(text, r"(?:\.0+|(\.\d*[1-9])0+)$", r"\1"), r"^0E.*", "0")
    if types.is_floating(array.type):
        return _replace(compute.replace_substring(text, "inf", "INF"), "nan", "NaN")
    return text


def as_json(array: Any, field: pyarrow.Field) -> Any:
    if array.null_count == len(array):
        return pyarrow.nulls(len(array), _TEXT)
    if types.is_struct(field.type):
        return _object(array, field.type)
    if types.is_list(field.type):
        items = _or_null(as_json(array.values, field.type.value_field))
        lists = pyarrow.ListArray.from_arrays(array.offsets, items)
        return _where_valid(array, _join("[", compute.binary_join(lists, pyarrow.scalar(", ", _TEXT)), "]"))
    text = as_text(array)
    is_json = (field.metadata or {}).get(b"content-type") == b"application/json"
    if is_json or types.is_boolean(field.type) or types.is_integer(field.type) or types.is_decimal(field.type):
        return text
    if types.is_floating(field.type):
        return _replace(text, r"^(-?INF|NaN)$", r'"\1"')
    return _string(text)


def _replace(text: Any, pattern: str, replacement: str) -> Any:
    return compute.replace_substring_regex(text, pattern, replacement)


def _join(*parts: Any) -> Any:
    scalars = [pyarrow.scalar(part, _TEXT) if isinstance(part, str) else part for part in [*parts, ""]]
    return compute.binary_join_element_wise(*scalars)


def _or_null(text: Any) -> Any:
    return text.fill_null("null")


def _where_valid(array: Any, text: Any) -> Any:
    return compute.if_else(array.is_valid(), text, pyarrow.scalar(None, _TEXT)) if array.null_count else text


def _string(text: Any) -> Any:
    """XML has no other control characters, but the name of a file may."""
    if compute.any(compute.match_substring_regex(text, r"[\x00-\x08\x0b\x0c\x0e-\x1f]")).as_py():
        return pyarrow.array([None if value is None else json.dumps(value) for value in text.to_pylist()], _TEXT)
    for character, escape in _ESCAPES.items():
        text = compute.replace_substring(text, character, escape)
    return _join('"', text, '"')


def _object(array: Any, struct: pyarrow.StructType) -> Any:
    parts = []
    for index, member in enumerate(struct):
        key = json.dumps(member.name, ensure_ascii=False)
        parts += [f"{', ' if index else '{'}{key}: ", _or_null(as_json(array.field(index), member))]
    return _where_valid(array, _join(*parts, "}"))
