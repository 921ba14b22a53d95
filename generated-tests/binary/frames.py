"""Makes documents of binary XML as docs/binary-format.md says, and also such as it forbids."""

import struct
from dataclasses import dataclass, field

Value = tuple[int, bytes]

PACKABLE = dict(zip("?bhiqBHIQfd", range(0x05, 0x10), strict=True))  # by the letters of `struct`
NO_ZONE = 32767
OPEN = 0xFFFFFFFF


def varint(number: int) -> bytes:
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + varint(number >> 7)


def string(text: str | bytes) -> bytes:
    data = text.encode() if isinstance(text, str) else text
    return varint(len(data)) + data


def text(content: str | bytes) -> Value:
    return 0x01, string(content)


def value_frame(value: Value) -> bytes:
    return bytes([0x40 + value[0]]) + value[1]


@dataclass
class Encoder:
    """All names are in one namespace, but for those of attributes, which start with @."""

    order: str = "<"
    namespace: str = "urn:b"
    names: list[str] = field(default_factory=list)

    def pack(self, layout: str, *parts: float) -> bytes:
        return struct.pack(self.order + layout, *parts)

    def number(self, letter: str, number: float) -> Value:
        return PACKABLE[letter], self.pack(letter, number)

    def packed(self, letter: str, items: list[float], padding: int = 0, count: int | None = None) -> Value:
        start = self.pack("BQB", PACKABLE[letter], len(items) if count is None else count, padding)
        return 0x04, start + bytes(padding) + self.pack(letter * len(items), *items)

    def decimal(self, units: int, scale: int) -> Value:
        return 0x11, self.pack("Bq", scale, units)

    def date(self, year: int, month: int, day: int, zone: int = NO_ZONE) -> Value:
        return 0x12, self.pack("iBBh", year, month, day, zone)

    def name(self, name: str) -> bytes:
        if name not in self.names:
            self.names.append(name)
        return varint(self.names.index(name) + 1)

    def leaf(self, name: str, value: Value) -> bytes:
        return bytes([0x80 + value[0]]) + self.name(name) + value[1]

    def array(self, name: str, items: Value) -> bytes:
        return b"\x05" + self.name(name) + items[1]

    def attribute(self, name: str, value: Value) -> bytes:
        return self.name("@" + name) + bytes([value[0]]) + value[1]

    def element(self, name: str, *frames: bytes, head: bytes = b"", size: int | None = None) -> bytes:
        rest = self.name(name) + string(head) + b"".join(frames) + b"\x04"
        return b"\x03" + self.pack("I", len(rest) if size is None else size) + rest

    def document(self, *frames: bytes) -> bytes:
        entries = b"\x01" + string(self.namespace) + b"\x01" + string("")
        entries += b"".join(varint(3 if name[0] == "@" else 2) + string(name.lstrip("@")) for name in self.names)
        header = b"\x89XSB\x01" + (b"L" if self.order == "<" else b"B") + b"\r\n"
        return header + b"\x02" + self.pack("I", len(entries)) + entries + b"".join(frames) + b"\x01"
