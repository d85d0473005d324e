"""A line as it was read: the claims in it, and what its words say about each."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Flag, auto

from correction.expressions.tree import Expr
from correction.records.result import Span


class Cue(Flag):
    NONE = 0
    CONTINUES = auto()
    """It begins with a relation sign, and goes on from the claim before."""
    SUPPOSED = auto()
    """Let, if, when: it is being tried, not asserted."""
    CONCLUDED = auto()
    CHECK = auto()
    DENIED = auto()
    """Its clause rejects it, so it may be false on purpose."""
    REJECTS = auto()
    """Its line rejects something, perhaps one of its own values."""
    ASIDE = auto()
    OPERAND = auto()
    """It is the 2 of "add 2 to both sides"."""
    ROUNDED = auto()
    CUT_BEFORE = auto()
    """Its first side may be the end of something that began in words."""
    CUT_AFTER = auto()
    IN_PROSE = auto()
    LABELLED = auto()
    """Its first side only names what follows, as in 20 = 300 g for twenty pancakes."""
    CELL = auto()
    """It is one cell of a grid or a table."""
    IN_MATHS = auto()
    """It stands between LaTeX's delimiters."""


@dataclass(frozen=True)
class Claim:
    """A statement, or a value that is only mentioned."""

    expr: Expr
    span: Span
    cues: Cue = Cue.NONE
    lead: str = ""
    """The words of its clause that come before it."""
    opening: str = ""
    """The relation sign that it begins with, if it continues."""


@dataclass(frozen=True)
class Line:
    text: str
    claims: tuple[Claim, ...]
    unread: bool = False
    """Whether some of its mathematics could not be read."""
    takes_back: bool = False
    """Whether it says that what came before was a false start."""
    is_ambiguous: bool = False
    """Whether its verdict rests on a choice of reading that a teacher might not share."""

    @property
    def is_one_claim(self) -> bool:
        return len(self.claims) == 1 and not self.unread
