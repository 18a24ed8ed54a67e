"""The parts of a worked sum, independent of how they are typeset."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bpviz.lessons.notation import Symbol
from bpviz.nn.network import Link
from bpviz.numbers import MINUS, fixed, significant

Role = Literal["value", "weight", "delta"]


class Number(NamedTuple):
    value: float
    role: Role = "value"
    bracketed: bool = False

    def spell(self, decimals: int, trim: bool = True) -> str:
        """With `trim`, a number that is exact in fewer decimals keeps only those."""
        words = fixed(self.value, decimals)
        if abs(self.value) > 1e-15 and not words.strip("0."):
            words = significant(self.value, 2)
        elif (
            trim and abs(round(self.value, decimals) - self.value) < 1e-15 and abs(self.value) < 1e7
        ):
            words = words.rstrip("0").rstrip(".")
        return f"({words})" if self.bracketed else words


Piece = str | Symbol | Number
Formula = Sequence[Piece]


class Line(NamedTuple):
    """left = each of the steps = result"""

    left: Formula
    steps: Sequence[Formula]
    result: Number
    links: Sequence[Link] = ()  # the weights that it names


@dataclass(frozen=True)
class Block:
    """A rule in symbols, and the lines that put numbers into it."""

    note: str
    left: Formula = ()
    rule: Formula = ()
    lines: Sequence[Line] = field(default_factory=tuple)
    left_out: int = 0  # further lines of the same kind
    given: bool = False  # nothing here is worked out, so a quiz hides none of it
    derived: bool = False  # the rule is itself the answer, so a quiz hides that too


def operand(value: float, role: Role = "value") -> Number:
    """A number after an operator, in brackets if it is negative."""
    return Number(float(value), role, value < 0)


def product(*factors: Number) -> list[Piece]:
    return [factor._replace(bracketed=True) for factor in factors]


def summed(terms: Iterable[Formula], left_out: int = 0) -> list[Piece]:
    pieces: list[Piece] = []
    for term in terms:
        pieces += [" + ", *term] if pieces else term
    return [*pieces, f" + ({left_out:,} smaller terms)"] if left_out else pieces


LESS = f" {MINUS} "
TIMES = " · "
