#!/usr/bin/env python3
"""Write src/value/xs_powers.c, the tables that xs_powers.h declares, to standard output."""

from collections.abc import Sequence
from fractions import Fraction

MIN_POWER = -342
MAX_POWER = 324
WORD = 1 << 64
WORDS_PER_LINE = 5

HEADER = """\
/* Powers of ten. Written by tools/powers.py. SPDX-License-Identifier: MIT-0 */
#include "xs_powers.h"

/* clang-format off */"""


def leading_bits(power: int) -> int:
    """Return the first 128 bits of 10^power, rounded down."""
    value = Fraction(10) ** power
    scaled = (value.numerator << (128 + value.denominator.bit_length())) // value.denominator
    return scaled >> (scaled.bit_length() - 128)


def table(name: str, words: Sequence[int]) -> str:
    """Return the definition of a C array."""
    cells = [f"0x{word:016X}," for word in words]
    rows = [cells[at : at + WORDS_PER_LINE] for at in range(0, len(cells), WORDS_PER_LINE)]
    body = "".join(f"    {' '.join(row)}\n" for row in rows)
    return f"const uint64_t {name}[{len(words)}] = {{\n{body}}};"


def main() -> None:
    """Print the file."""
    powers = [leading_bits(power) for power in range(MIN_POWER, MAX_POWER + 1)]
    print(
        HEADER,
        table("xs_tens", [10**power for power in range(20)]),
        table("xs_inverse_fives", [pow(5, -power, WORD) for power in range(17)]),
        table("xs_power_high", [bits // WORD for bits in powers]),
        table("xs_power_low", [bits % WORD for bits in powers]),
        sep="\n\n",
    )


if __name__ == "__main__":
    main()
