"""Content models, and what they make of a child. A state is the set of all that may still be to come."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

UNBOUNDED = 10**9
HEAD, MEMBER = "h", "m"  # the global elements, of which the second may stand for the first


@dataclass(frozen=True)
class Wildcard:
    prefixes: frozenset[str]  # of the namespaces that it allows
    excluded: frozenset[str]  # the words of notQName
    is_lax: bool

    def allows(self, name: str, siblings: frozenset[str]) -> bool:
        barred = set(self.excluded)
        if "##defined" in self.excluded:
            barred |= {HEAD, MEMBER}
        if "##definedSibling" in self.excluded:
            barred |= siblings
        return name.rpartition(":")[0] in self.prefixes and name not in barred


@dataclass(frozen=True)
class Group:
    compositor: Literal["sequence", "choice", "all"]
    particles: tuple[Particle, ...]


@dataclass(frozen=True)
class Particle:
    term: str | Wildcard | Group
    min: int = 1
    max: int = 1

    def used_once(self) -> Particle:
        return Particle(self.term, max(self.min - 1, 0), self.max - (self.max != UNBOUNDED))

    def is_emptiable(self) -> bool:
        if not self.min or not isinstance(self.term, Group):
            return not self.min
        return (any if self.term.compositor == "choice" else all)(map(Particle.is_emptiable, self.term.particles))

    def names(self) -> Iterator[str]:
        if isinstance(self.term, Group):
            for particle in self.term.particles:
                yield from particle.names()
        elif isinstance(self.term, str):
            yield from (HEAD, MEMBER) if self.term == HEAD else (self.term,)


Rest = tuple[Particle, ...]
State = frozenset[Rest]
Test = Callable[[str | Wildcard], bool]


def _after(rest: Rest, takes: Test) -> Iterator[Rest]:
    if not rest:
        return
    first, others = rest[0], rest[1:]
    if first.is_emptiable():
        yield from _after(others, takes)
    if first.max:
        yield from ((*inner, first.used_once(), *others) for inner in _inside(first.term, takes))


def _inside(term: str | Wildcard | Group, takes: Test) -> Iterator[Rest]:
    if not isinstance(term, Group):
        yield from [()] * takes(term)
    elif term.compositor == "sequence":
        yield from _after(term.particles, takes)
    elif term.compositor == "choice":
        for particle in term.particles:
            yield from _after((particle,), takes)
    else:
        for index, member in enumerate(term.particles):
            if any(_after((member,), takes)):
                members = (*term.particles[:index], member.used_once(), *term.particles[index + 1 :])
                yield (Particle(replace(term, particles=members)),)


def may_end(state: State) -> bool:
    return any(all(map(Particle.is_emptiable, rest)) for rest in state)


@dataclass(frozen=True)
class OpenContent:
    mode: Literal["interleave", "suffix"]
    wildcard: Wildcard


@dataclass(frozen=True)
class Model:
    particle: Particle
    open: OpenContent | None

    def start(self) -> State:
        return frozenset([(self.particle,)])

    def step(self, state: State, name: str) -> tuple[State, str | Wildcard] | None:
        """The next state and the term that takes the child: an element, else a wildcard, else open content."""
        siblings = frozenset(self.particle.names())
        terms: list[str | Wildcard] = [HEAD if name == MEMBER else name, *self._wildcards(self.particle)]
        for term in terms:
            if isinstance(term, str) or term.allows(name, siblings):
                following = frozenset(after for rest in state for after in _after(rest, {term}.__contains__))
                if following:
                    return following, term
        if not self.open or not self.open.wildcard.allows(name, siblings):
            return None
        if self.open.mode == "interleave":
            return state, self.open.wildcard
        return (frozenset([()]), self.open.wildcard) if may_end(state) else None

    def _wildcards(self, particle: Particle) -> Iterator[Wildcard]:
        if isinstance(particle.term, Group):
            for inner in particle.term.particles:
                yield from self._wildcards(inner)
        elif isinstance(particle.term, Wildcard):
            yield particle.term
