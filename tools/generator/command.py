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


def repeating(pieces: Iterator[bytes], period: int) -> Iterator[bytes]:
    """Yield the pieces up to `period` bytes, and then the same ones again and again, which is much quicker."""
    kept = []
    while period > 0:
        kept.append(next(pieces))
        period -= len(kept[-1])
        yield kept[-1]
    yield from itertools.cycle(kept)


def chunks(args: argparse.Namespace, values: Values, dice: Dice) -> Iterator[bytes]:
    """Yield a document that ends at a record boundary close to its size."""
    name, size, workload = args.name, args.size, WORKLOADS[args.name]
    values.size = size
    writer = STYLES[args.style](dice)
    root = writer.start(workload.root, {writer.xmlns: f"urn:xscream:{name}"})
    head = (writer.declaration() + root).encode()
    tail = (writer.gap(0) + writer.end(workload.root) + writer.newline).encode()
    yield head

    def render(record: Node) -> bytes:
        return (writer.gap(1) + writer.element(record, 1)).encode()

    room = size - len(head) - len(tail)
    records = workload.records(values)
    for data in repeating(map(render, records), args.period) if args.period else map(render, records):
        if 2 * len(data) > room:
            break
        room -= len(data)
        yield data
    # End on the best fit of a few candidates, so that small documents are near their size.
    candidates = [(render(record), record) for record in itertools.islice(records, 16)]
    data, record = min(candidates, key=lambda pair: abs(len(pair[0]) - room))
    if args.spoil:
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
    parser.add_argument("--period", type=byte_count, help="repeat the records after this many bytes")
    parser.add_argument("--count", type=int, default=1, help="write this many documents, with a zero byte between them")
    parser.add_argument("-o", "--output", type=argparse.FileType("wb"), default="-")
    args = parser.parse_args()
    values, dice = Values(args.seed), Dice(f"style {args.seed}")
    with args.output as output:
        for index in range(args.count):
            output.write(b"\0" if index else b"")
            output.writelines(chunks(args, values, dice))
