"""The marks that a line is made of, whatever its notation."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto


class Kind(Enum):
    """The grammar's terminals, then what stands between one piece of mathematics and the next."""

    NUMBER = auto()
    SYMBOL = auto()
    WORD = auto()
    UNIT = auto()
    CURRENCY = auto()
    PLUS = auto()
    MINUS = auto()
    PLUS_MINUS = auto()
    TIMES = auto()
    DIVIDE = auto()
    CARET = auto()
    UNDERSCORE = auto()
    BANG = auto()
    OPEN = auto()
    CLOSE = auto()
    COMMA = auto()
    BAR_OPEN = auto()
    BAR_CLOSE = auto()
    FRAC = auto()
    CHOOSE = auto()
    ROOT = auto()
    BRACED_ROOT = auto()
    FUNCTION = auto()
    BRACKETED_FUNCTION = auto()
    MIXED = auto()
    INTEGRAL = auto()
    DIFFERENTIAL = auto()
    RATIO = auto()

    RELATION = auto()
    LETTERS = auto()
    """A run of letters that may yet prove to be symbols, a unit or prose."""
    PROSE = auto()
    STOP = auto()
    UNKNOWN = auto()
    """Notation that is not read. What touches it is not trusted."""

    __hash__ = object.__hash__


@dataclass(frozen=True)
class Token:
    kind: Kind
    text: str
    """The token's meaning, in one spelling."""
    start: int
    end: int
    in_maths: bool = False
    """Whether it lies between LaTeX's delimiters."""

    def becoming(self, kind: Kind, text: str | None = None) -> Token:
        return Token(kind, self.text if text is None else text, self.start, self.end, self.in_maths)


EDGE = Token(Kind.STOP, "", -9, -9)
"""Stands for what is before the first token and after the last."""
OPERATORS = frozenset({Kind.PLUS, Kind.MINUS, Kind.PLUS_MINUS, Kind.TIMES, Kind.DIVIDE, Kind.CARET})
ENDS_OPERAND = frozenset(
    {Kind.NUMBER, Kind.SYMBOL, Kind.WORD, Kind.UNIT, Kind.CLOSE, Kind.BAR_CLOSE, Kind.BANG}
)
