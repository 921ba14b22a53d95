"""Widens the Arrow types that Spark lacks. No value changes."""

import pyarrow
from pyarrow import types

from .._errors import ColumnError

_WIDER = {
    pyarrow.uint8(): pyarrow.int16(),
    pyarrow.uint16(): pyarrow.int32(),
    pyarrow.uint32(): pyarrow.int64(),
    pyarrow.uint64(): pyarrow.decimal128(20, 0),
    pyarrow.time64("us"): pyarrow.string(),
    pyarrow.time64("ns"): pyarrow.string(),
}


def widened(row_type: pyarrow.Schema) -> pyarrow.Schema:
    return pyarrow.schema(_widened_field(field, field.name) for field in row_type)


def _widened_field(field: pyarrow.Field, path: str) -> pyarrow.Field:
    """Spark takes no metadata but its own."""
    return pyarrow.field(field.name, _widened_type(field.type, path))


def _widened_type(narrow: pyarrow.DataType, path: str) -> pyarrow.DataType:
    if types.is_struct(narrow):
        return pyarrow.struct(_widened_field(field, f"{path}/{field.name}") for field in narrow)
    if types.is_list(narrow):
        return pyarrow.list_(_widened_field(narrow.value_field, path))
    if types.is_dictionary(narrow):
        return narrow.value_type
    if not types.is_timestamp(narrow):
        return _WIDER.get(narrow, narrow)
    if narrow.unit == "ns":
        raise ColumnError(f'Spark has no {narrow} for the column "{path}"; as a string it keeps all digits')
    return pyarrow.timestamp("us", narrow.tz)
