"""Documents of feed.xsd, and the cases that an image can serve."""

from pathlib import Path

from support.cases import OWN_GROUPS

FEED_SCHEMA = Path(__file__).with_name("feed.xsd")

IMAGE_GROUPS = [group for group in OWN_GROUPS if not {"--names", "--prefix", "--profile"} & set(group.arguments)]
SCHEMA_GROUPS = [group for group in IMAGE_GROUPS if "--any" not in group.arguments]


def feed(*orders: str, title: str = "<title>T</title>") -> bytes:
    """Order N stands on line N + 1."""
    root = '<feed xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">'
    return "\n".join([root + title, *orders, "</feed>"]).encode()


def order(number: int | str, content: str = "") -> str:
    return f'<order id="{number}">{content}</order>'


def line(price: str, count: int = 1) -> str:
    return f"<line><price>{price}</price><count>{count}</count></line>"


def many_orders(count: int) -> bytes:
    return feed(*(order(i, f"<note>n{i}</note>" + line(f"{i}.25") * (i % 3)) for i in range(count)))
