"""Tables, and the marked parts of a page."""

import re
from collections.abc import Callable, Iterable, Sequence


def table(header: Sequence[str], rows: Iterable[Sequence[object]], text_columns: int = 1) -> str:
    rule = ["---"] * text_columns + ["--:"] * (len(header) - text_columns)
    return "\n".join(f"| {' | '.join(map(str, cells))} |" for cells in (header, rule, *rows))


def fill_marked(page: str, content: Callable[[str], str]) -> str:
    """Replace what stands between each <!-- begin NAME --> and the next <!-- end -->."""
    marked = re.compile(r"<!-- begin ([\w-]+) -->.*?<!-- end -->", re.DOTALL)
    return marked.sub(lambda match: f"<!-- begin {match[1]} -->\n\n{content(match[1])}\n\n<!-- end -->", page)
