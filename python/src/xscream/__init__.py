"""Validates XML against an XML Schema, and reads it into dicts and Arrow tables."""

import importlib
from types import ModuleType

from . import _native
from ._errors import ColumnError, Error, InvalidDataWarning, SchemaError, SchemaWarning, Skipped, ValidationError
from ._reader import OnInvalid, Options
from ._schema import Schema
from ._sources import Source

__version__ = f"{_native.VERSION // 1_000_000}.{_native.VERSION // 1000 % 1000}.{_native.VERSION % 1000}"

__all__ = [
    "ColumnError",
    "Error",
    "InvalidDataWarning",
    "OnInvalid",
    "Options",
    "Schema",
    "SchemaError",
    "SchemaWarning",
    "Skipped",
    "Source",
    "ValidationError",
]


def __getattr__(name: str) -> ModuleType:
    """xscream.spark needs no import of its own, and costs nothing until it is used."""
    if name != "spark":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return importlib.import_module(".spark", __name__)
