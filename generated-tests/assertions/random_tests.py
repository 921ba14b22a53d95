"""Random tests that are well typed, and random elements for them, both on subject.xsd.

They keep away from what Xerces-J's XPath library is known to get wrong; expressions.txt has those.
"""

from collections.abc import Callable
from random import Random

WORDS = ("a", "b", "ab", "abc", "ba", "B1", "a b", "x-y", "12")
PATTERNS = ("a", "^a", "b$", "^[a-c]+$", r"\d", "^(ab|ba)c?$", r"\s", "^.{2}$", "[^a]b")
RELATIONS = ("eq", "ne", "lt", "le", "gt", "ge")
GENERAL_RELATIONS = ("=", "!=", "<", "<=", ">", ">=")


class Dice(Random):
    def one(self, *options: str | Callable[[], str]) -> str:
        option = self.choice(options)
        return option if isinstance(option, str) else option()

    def small(self) -> str:
        return str(self.randint(0, 4))

    def decimal(self) -> str:
        return f"{self.randint(0, 3)}.{self.one('0', '1', '2', '25', '30', '5')}"

    def day(self) -> str:
        return f"{self.one('2023', '2024')}-{self.one('01', '02', '12')}-{self.one('01', '28')}"

    def some(self, most: int, make: Callable[[], str]) -> str:
        return "".join(make() for _ in range(self.randint(0, most)))

    def group(self, depth: int) -> str:
        leaves = (lambda: f"<n>{self.small()}</n>", lambda: f"<s>{self.one(*WORDS)}</s>")
        inside = self.some(3, lambda: self.one(*leaves, *[lambda: self.group(depth - 1)] * bool(depth)))
        return f"<g{self.some(1, lambda: f' i={self.small()!r}')}>{inside}</g>"

    def subject(self) -> str:
        """As write_document takes it."""
        attributes = f' i="{self.small()}" x="{self.decimal()}" t="{self.one(*WORDS)}" day="{self.day()}"'
        attributes += self.some(1, lambda: f' f="{self.decimal()}"') + self.some(1, lambda: ' given="2"')
        numbers = self.some(4, lambda: f"<n>{self.small()}</n>") + self.some(1, lambda: f"<d>{self.decimal()}</d>")
        strings = self.some(3, lambda: f"<s>{self.one(*WORDS)}</s>")
        return f"{attributes}>{numbers}{strings}{self.some(2, lambda: self.group(2))}"

    def groups(self) -> str:
        return self.one("g", "g/g", ".//g", "g[@i]", "g[n]", "g[1]", "g[last()]", "g[not(s)]")

    def numbers(self, depth: int) -> str:
        """Nodes whose values are integers."""
        path = self.one("n", ".//n", "g//@i", lambda: f"{self.groups()}/n", lambda: f"{self.groups()}/@i")
        if not depth:
            return path
        return self.one(
            path,
            lambda: f"{path}[. {self.one(*GENERAL_RELATIONS)} {self.small()}]",
            lambda: f"n[position() {self.one(*RELATIONS)} {self.small()}]",
            lambda: f"n[{self.randint(1, 3)}]/following-sibling::n",
            lambda: f"({path} {self.one('|', 'except', 'intersect')} {self.numbers(depth - 1)})",
        )

    def strings(self) -> str:
        return self.one("s", ".//s", lambda: f"{self.groups()}/s")

    def nodes(self, depth: int) -> str:
        return self.one("*", "d", "@f", "g/*", self.groups, self.strings, lambda: self.numbers(depth))

    def integer(self, depth: int) -> str:
        if not depth:
            return self.one("@i", "@given", self.small)
        below = depth - 1
        return self.one(
            lambda: self.integer(0),
            lambda: f"count({self.nodes(below)})",
            lambda: f"count(distinct-values({self.one(self.strings, lambda: self.numbers(below))}))",
            lambda: f"string-length({self.string(below)})",
            lambda: f"({self.integer(below)} {self.one('+', '-', '*')} {self.integer(below)})",
            lambda: f"({self.integer(below)} {self.one('mod', 'idiv')} {self.randint(1, 3)})",
            lambda: f"(if ({self.test(below)}) then {self.integer(below)} else {self.integer(below)})",
        )

    def number(self, depth: int) -> str:
        """Always a decimal, since Xerces-J cuts the fraction off one that follows an integer."""
        if not depth:
            return self.one("@x", self.decimal, lambda: f"xs:decimal({self.integer(0)})")
        below = depth - 1
        return self.one(
            lambda: f"xs:decimal({self.integer(depth)})",
            lambda: f"xs:decimal(sum({self.numbers(below)}))",
            lambda: f"xs:decimal({self.one('min', 'max')}((2, {self.numbers(below)})))",
            lambda: f"({self.number(below)} {self.one('+', '-', '*')} {self.number(below)})",
            lambda: f"({self.number(below)} div {self.one('2', '4', '0.5')})",
            lambda: f"{self.one('abs', 'floor', 'ceiling')}({self.number(below)})",
        )

    def string(self, depth: int) -> str:
        if not depth:
            return self.one("string(@t)", "string(s[1])", lambda: repr(self.one(*WORDS)))
        text = self.string(depth - 1)
        return self.one(
            text,
            lambda: f"concat({text}, {self.string(depth - 1)})",
            lambda: f"substring({text}, {self.randint(1, 3)}, {self.randint(1, 3)})",
            lambda: f"substring-{self.one('before', 'after')}({text}, '{self.one('a', 'b', ' ')}')",
            lambda: f"{self.one('upper-case', 'lower-case', 'normalize-space')}({text})",
            lambda: f"translate({text}, 'ab-', 'ba')",
            lambda: f"replace({text}, '{self.one('a', 'b+', '[a-c]$', '(a)(b)')}', '{self.one('', 'a', 'zz')}')",
            lambda: f"string-join(for $s in {self.strings()} return string($s), '{self.one('', 'b')}')",
        )

    def whole_test(self) -> str:
        """A reverse axis comes last, since Xerces-J goes on counting backwards after one."""
        test = self.test(self.randint(0, 3))
        reverse = self.one("g/g/../@i", ".//s/../n", "n[3]/preceding-sibling::n", ".//n/ancestor::g/@i")
        return self.one(test, test, test, f"if ({test}) then {reverse} = {self.small()} else count({reverse}) lt 2")

    def test(self, depth: int) -> str:
        below = max(depth - 1, 0)
        simple = (
            lambda: f"{self.one('exists', 'empty', 'not', 'boolean')}({self.nodes(depth)})",
            lambda: f"{self.number(depth)} {self.one(*RELATIONS, *GENERAL_RELATIONS)} {self.number(below)}",
            lambda: f"{self.numbers(depth)} {self.one(*GENERAL_RELATIONS)} {self.integer(below)}",
            lambda: f"{self.integer(depth)} {self.one(*RELATIONS)} {self.integer(below)}",
            lambda: f"{self.string(depth)} {self.one(*RELATIONS)} {self.string(below)}",
            lambda: f"{self.strings()} = ({self.string(below)}, 'ab')",
            lambda: f"{self.one('contains', 'starts-with', 'ends-with')}({self.string(depth)}, {self.string(0)})",
            lambda: f"matches({self.string(depth)}, '{self.one(*PATTERNS)}')",
            lambda: f"@day {self.one(*RELATIONS)} xs:date('{self.day()}')",
            lambda: f"{self.string(below)} castable as xs:{self.one('integer', 'decimal')}",
        )
        compound = (
            lambda: f"({self.test(below)}) {self.one('and', 'or')} ({self.test(below)})",
            lambda: f"not({self.test(below)})",
            lambda: f"if ({self.test(below)}) then {self.test(below)} else {self.test(below)}",
            lambda: f"{self.one('some', 'every')} $n in {self.numbers(0)} satisfies $n lt {self.integer(below)}",
        )
        return self.one(*simple, *compound * (2 * bool(depth)))
