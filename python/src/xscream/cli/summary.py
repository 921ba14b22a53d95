"""Counts errors by rule and path."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict

from .._errors import ValidationError
from .terminal import printable


class Summary:
    def __init__(self) -> None:
        self._counts: Counter[tuple[str, str]] = Counter()
        self._firsts: dict[tuple[str, str], ValidationError] = {}

    def add(self, error: ValidationError) -> None:
        group = error.rule, re.sub(r"\[\d+\]", "", error.path)
        self._counts[group] += 1
        self._firsts.setdefault(group, error)

    def table(self) -> Iterator[str]:
        """The most frequent come first."""
        rows = [("count", "rule", "path", "first")] if self._counts else []
        for (rule, path), count in self._counts.most_common():
            first = self._firsts[rule, path]
            rows.append((f"{count:,}", rule, path or "/", f"{first.place}: {first.message}"))
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for shown_count, rule, path, example in rows:
            yield printable(f"  {shown_count:>{widths[0]}}  {rule:{widths[1]}}  {path:{widths[2]}}  {example}")

    def json_lines(self) -> Iterator[str]:
        for (rule, path), count in self._counts.most_common():
            yield json.dumps({"count": count, "rule": rule, "path": path, "first": asdict(self._firsts[rule, path])})
