"""Random documents, with their verdicts. Each leaf has a number of its own, so that a lost one shows."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count

from differential.dice import Dice

from .models import HEAD, MEMBER, may_end
from .schemas import NAMES, NESTED, NILLABLE, PREFIXES, Schema

_MOST_CHILDREN = 12


@dataclass
class Piece:
    """One <t>."""

    text: str = ""
    is_valid: bool = True
    typed: list[int] = field(default_factory=list)  # the leaves that a declaration takes
    untyped: list[int] = field(default_factory=list)


class Author:
    def __init__(self, dice: Dice, schema: Schema) -> None:
        self._dice, self._schema, self._numbers = dice, schema, count(1)

    def piece(self, carelessness: float) -> Piece:
        piece = Piece('<t xsi:type="T">' if self._schema.names_type else "<t>")
        self._add_children(piece, carelessness, 0)
        piece.text += "</t>"
        return piece

    def _add_children(self, piece: Piece, carelessness: float, depth: int) -> None:
        dice, model = self._dice, self._schema.model
        state = model.start()
        for _ in range(_MOST_CHILDREN):
            if self._schema.is_mixed and dice.chance(0.4):
                piece.text += dice.word("uvw", 1, 3)
            if dice.chance(0.25 if may_end(state) else carelessness):
                break
            for name in dice.sample(NAMES, len(NAMES)):
                step = model.step(state, name)
                if step and (step[1] != NESTED or depth < 2):
                    state, term = step
                    is_typed = isinstance(term, str) or (term.is_lax and name in (HEAD, MEMBER))
                    self._add_child(piece, name, is_typed, carelessness, depth)
                    break
                if not step and dice.chance(carelessness):
                    piece.is_valid = False
                    piece.text += f"<{name}>0</{name}>"
        piece.is_valid &= may_end(state)

    def _add_child(self, piece: Piece, name: str, is_typed: bool, carelessness: float, depth: int) -> None:
        if is_typed and name == NILLABLE and self._dice.chance(0.2):
            piece.text += f'<{name} xsi:nil="true"/>'
        elif is_typed and name == NESTED:
            piece.text += f"<{name}>"
            self._add_children(piece, carelessness, depth + 1)
            piece.text += f"</{name}>"
        else:
            number = next(self._numbers)
            (piece.typed if is_typed else piece.untyped).append(number)
            extra = ' xmlns:w="urn:w"' * self._dice.chance(0.05)
            piece.text += f"<{name}{extra}>{number}</{name}>"


def document(pieces: Sequence[Piece]) -> str:
    start = f'<r {PREFIXES} xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">'
    return start + "".join(piece.text for piece in pieces) + "</r>"
