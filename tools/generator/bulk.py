"""Records with long values: `articles` and `blobs`."""

from __future__ import annotations

import base64
import hashlib
import itertools
from collections.abc import Iterator

from .tree import Node, group
from .values import Values


def rich(v: Values, name: str, words: int, lang: str) -> Node:
    """About `words` words of text, sometimes broken by inline elements."""
    runs = v.pick((1, 1, 1, 2, 2, 3, 5))
    longest = 2 * words // runs + 1
    body: list[Node | str] = [v.prose(1, longest, lang).capitalize()]
    for _ in range(runs - 1):
        inline = Node(v.pick(("em", "em", "sub", "sup")), v.prose(1, 2, lang))
        body += [" ", inline, " " + v.prose(1, longest, lang)]
    return Node(name, [*body, "."])


def author(v: Values) -> Node:
    return group(
        "author",
        Node("given", v.name(1, 2)),
        Node("family", v.name()),
        v.optional(0.4, "affiliation", lambda: f"{v.name(2, 6)}, {v.party()}"),
    )


def pages(v: Values, first: int) -> Node | None:
    return v.optional(0.8, "pages", lambda: f"{first}-{first + v.between(1, 40)}")


def articles(v: Values) -> Iterator[Node]:
    words, most = (20, 1) if v.size < 4096 else (90, 5)
    while True:
        lang = "en" if v.odds(0.8) else v.pick(("fr", "fr", "ru", "el", "zh"))
        page = v.skewed(1, 3000)
        yield group(
            "article",
            rich(v, "title", 10, lang),
            *(author(v) for _ in range(v.skewed(1, most))),
            Node("journal", v.name(2, 5)),
            Node("year", str(v.between(1950, 2025))),
            v.optional(0.8, "volume", lambda: str(v.skewed(1, 400))),
            pages(v, page),
            v.optional(0.6, "link", lambda: f"https://papers.example/{v.reference()}?v=2&f=pdf"),
            group("abstract", *(rich(v, "p", words, lang) for _ in range(v.between(1, most)))),
            *(Node("keyword", v.prose(1, 3, lang)) for _ in range(v.between(0, most))),
            key=f"{v.pick(v.words)}.{v.skewed(1, 10**7)}",
            lang=lang if lang != "en" or v.odds(0.3) else None,
        )


def blobs(v: Values) -> Iterator[Node]:
    largest = min(max(v.size // 8, 640), 65_536)
    for number in itertools.count(1):
        data = v.randbytes(v.skewed(32, largest))
        encode = base64.encodebytes if v.odds(0.5) else base64.b64encode  # 76 columns or one line
        media = v.pick(("image/png", "image/jpeg", "application/pdf", "application/zip"))
        yield group(
            "blob",
            Node("name", f"{v.name(1, 3)}.{media.partition('/')[2]}"),
            Node("digest", hashlib.sha256(data).hexdigest()),
            Node("data", encode(data).decode().rstrip()),
            id=str(number),
            media=media,
        )
