"""A problem as it was read: what is given, what is asked, and the key."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction

from correction.expressions.tree import Expr
from correction.reading.dialect import Dialect
from correction.records.forms import Form


class Goal(Enum):
    SOLVE = auto()
    """The givens say everything, and their solutions are the answer."""
    REWRITE = auto()
    """The answer equals the subject: evaluate, simplify, expand, differentiate."""
    PROVE = auto()
    OPEN = auto()
    """Part of the problem is in words, so only the key says what the answer is."""


@dataclass(frozen=True)
class Key:
    expr: Expr | None
    choice: str | None = None
    """The letter of a multiple-choice option."""


@dataclass(frozen=True)
class Task:
    text: str
    goal: Goal
    dialect: Dialect
    givens: tuple[Expr, ...] = ()
    domain: tuple[Expr, ...] = ()
    """Conditions that only limit where to look: for 0 ≤ x < 360."""
    definitions: tuple[Expr, ...] = ()
    """Functions and curves: f(x) = x², y = 2x + 1."""
    subject: Expr | None = None
    """What is to be rewritten or proved."""
    unknowns: frozenset[str] = frozenset()
    numbers: tuple[Fraction, ...] = ()
    """Every number in the problem, without its sign."""
    mentions: tuple[Expr, ...] = ()
    """Every piece of mathematics in the problem."""
    form: Form | None = None
    options: tuple[tuple[str, Expr | None], ...] = ()
    keys: tuple[Key, ...] = ()
    """The key, then the alternatives that the teacher accepts."""
    has_figure: bool = False
    plain: bool = False
    """Whether the problem has no words but an instruction, so that none can have been missed."""

    @property
    def is_formal(self) -> bool:
        """Whether the engine knows the answer for itself."""
        return self.goal in (Goal.SOLVE, Goal.REWRITE)
