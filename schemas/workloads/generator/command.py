"""Write a seeded benchmark document for one of the workload schemas."""

from __future__ import annotations

import argparse
import itertools
import re
from collections.abc import Iterator

from .tree import Node
from .values import Dice, Values
from .workloads import WORKLOADS, spoil
from .writers import STYLES


def chunks(name: str, size: int, style: str, seed: int, spoiled: bool) -> Iterator[bytes]:
    """Yield a document that ends at a record boundary close to `size` bytes."""
    workload, values, dice = WORKLOADS[name], Values(seed), Dice(f"style {seed}")
    values.size = size
    writer = STYLES[style](dice)
    root = writer.start(workload.root, {writer.xmlns: f"urn:xscream:{name}"})
    head = (writer.declaration() + root).encode()
    tail = (writer.gap(0) + writer.end(workload.root) + writer.newline).encode()
    yield head

    def render(record: Node) -> bytes:
        return (writer.gap(1) + writer.element(record, 1)).encode()

    room = size - len(head) - len(tail)
    records = workload.records(values)
    for data in map(render, records):
        if 2 * len(data) > room:
            break
        room -= len(data)
        yield data
    # End on the best fit of a few candidates, so that small documents are near their size.
    candidates = [(render(record), record) for record in itertools.islice(records, 16)]
    data, record = min(candidates, key=lambda pair: abs(len(pair[0]) - room))
    if spoiled:
        spoil(record, workload.faults, dice)
        data = render(record)
    yield data + tail


def byte_count(text: str) -> int:
    match = re.fullmatch(r"(\d+)([KM]?)", text)
    if not match:
        raise argparse.ArgumentTypeError("expected a size such as 1K, 64K or 64M")
    return int(match[1]) * {"": 1, "K": 1 << 10, "M": 1 << 20}[match[2]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=WORKLOADS)
    parser.add_argument("--size", type=byte_count, default="64K", help="such as 1K, 64K or 64M")
    parser.add_argument("--style", choices=STYLES, default="pretty")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--spoil", action="store_true", help="invalidate one value of the last record")
    parser.add_argument("-o", "--output", type=argparse.FileType("wb"), default="-")
    args = parser.parse_args()
    with args.output as output:
        output.writelines(chunks(args.name, args.size, args.style, args.seed, args.spoil))
