"""The command line, and the schema and the options that it stands for."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import cast

from .. import __version__
from .._reader import Options
from .._schema import Schema

_LIMITS = [name for name in Options.__annotations__ if name.startswith("max_")]
_IMAGE_MARK = b"\x89XSI"


def _count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,18}", text):
        raise ArgumentTypeError(f"{text!r} is no whole number")
    return int(text)


def _column(text: str) -> tuple[str, str | None]:
    """A "=" in a {namespace} is part of the path."""
    named = re.fullmatch(r"([^={]+)=(.*)", text)
    return (named[2], named[1]) if named else (text, None)


def _override(text: str) -> tuple[str, str]:
    parts = re.fullmatch(r"((?:[^={]|\{[^}]*\})+)=(.+)", text)
    if not parts:
        raise ArgumentTypeError(f"{text!r} is not COLUMN=TYPE")
    return parts[1], parts[2]


def _add_common(command: ArgumentParser) -> None:
    add = command.add_argument
    add("paths", metavar="PATH", nargs="+", help="a file, compressed or not, a folder, a zip archive, or - for input")
    add("-s", "--schema", action="append", required=True, type=Path, help="a schema (repeatable), or an image")
    add("--catalog", metavar="FILE", action="append", default=[], help="an OASIS catalog for imports by URL")
    add("--root", metavar="NAME", action="append", default=[], help="allow only this root (repeatable)")
    add("--xsd", choices=("1.0", "1.1"), help="the version of XSD; 1.0, unless the schema uses the syntax of 1.1")
    add("--include", metavar="GLOB", action="append", help="the files of folders and archives; *.xml and *.xsb")
    add("--skip-unknown", action="store_true", help="skip elements and attributes that the schema does not know")
    add("--threads", metavar="N", type=_count, default=0, help="use at most N; one for each core")
    limits = command.add_argument_group("limits, as in the C API")
    for name in _LIMITS:
        limits.add_argument("--" + name.replace("_", "-"), metavar="N", type=_count)


def _add_validate(command: ArgumentParser) -> None:
    command.add_argument("--summary", action="store_true", help="count the errors by rule and path")
    command.add_argument("--json", action="store_true", help="print the errors, or the summary, as JSON lines")


def _add_convert(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--record", metavar="NAME", required=True, help="the element of a row, or the end of its path")
    add("-o", "--output", metavar="OUT", required=True, type=Path, help="a .parquet, .arrow, .csv or .ndjson file")
    add("--column", metavar="[NAME=]PATH", action="append", type=_column, help="choose a column (repeatable)")
    add("--type", metavar="COLUMN=TYPE", action="append", default=[], type=_override, help="override a column's type")
    add("--file-column", metavar="NAME", help="add a column with each row's file")
    add("--on-invalid", choices=["fail", "drop", "keep"], default="fail", help="what an invalid record does; fail")
    add("--rejects", metavar="FILE", type=Path, help="write invalid records and their errors as JSON lines")
    add("--raw-csv", action="store_true", help="leave text that a spreadsheet would run as a formula as it is")


def parse_arguments(words: Sequence[str] | None) -> Namespace:
    parser = ArgumentParser(prog="xscream", description="Validates XML against a schema, and converts it to tables.")
    parser.add_argument("--version", action="version", version=f"xscream {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, summary, add_own in [
        ("validate", "report every error", _add_validate),
        ("convert", "validate, and write a row for each record", _add_convert),
    ]:
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        add_own(command)
        _add_common(command)
    arguments = parser.parse_args(words)
    arguments.threads = arguments.threads or _cores()
    return arguments


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def schema_of(arguments: Namespace) -> Schema:
    first, *others = arguments.schema
    with first.open("rb") as file:
        is_image = file.read(len(_IMAGE_MARK)) == _IMAGE_MARK
    if not is_image:
        return Schema(*arguments.schema, catalogs=arguments.catalog, roots=arguments.root, xsd=arguments.xsd)
    if others or arguments.catalog or arguments.root or arguments.xsd:
        raise OSError(f"{first}: an image is whole, and takes no other --schema, --catalog, --root or --xsd")
    return Schema.load(first)


def options_of(arguments: Namespace, document_count: int) -> Options:
    """Threads that have no file to themselves share in the split of one."""
    options = {name: getattr(arguments, name) for name in [*_LIMITS, "skip_unknown"]}
    return cast(Options, options | {"threads": max(1, arguments.threads // document_count)})
