"""A problem as it was read: what is given, what is asked, and the key."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction

from correction.expressions.tree import Expr
from correction.reading.confirmed import Confirmed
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
    """Its mathematics. Several parts are joined by AND or LIST, and alternatives by OR."""
    choice: str | None = None
    """The letter of a multiple-choice option."""
    text: str = ""
    verdicts: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """What it says in words: each question of `language.verdicts`, with the sides that it takes."""
    support: tuple[Expr, ...] = ()
    """The values that it gives only as grounds for a verdict."""


@dataclass(frozen=True)
class World:
    """What is true of a problem, by its own statement, its key and its right solutions.

    It is never complete, so a value that it lacks is no evidence against a line.
    """

    results: frozenset[float] = frozenset()
    """The values that are worked out, or passed through, on the way to the answer."""
    letters: frozenset[tuple[str, float]] = frozenset()
    expressions: tuple[Expr, ...] = ()
    statements: tuple[Expr, ...] = ()
    reasons: frozenset[str] = frozenset()
    """The standard facts that the worked solution names."""

    def values_of(self, name: str) -> list[float]:
        return sorted(value for letter, value in self.letters if letter == name)


class Reach(Enum):
    """How the engine fares on the teacher's own solution."""

    CLEARED = auto()
    """So it may prove things. With no worked solution, it is taken to be so."""
    UNDECIDED = auto()
    """It faults no line but cannot vouch for the whole, as in a proof. Nothing is proved."""
    FAULTED = auto()
    """So it cannot be trusted on a student's lines either, and judges only the answer."""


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
    key_disputed: bool = False
    """Whether the engine solved the problem, and got another answer than the key."""
    has_figure: bool = False
    has_worked_solution: bool = False
    world: World = World()
    reach: Reach = Reach.CLEARED
    plain: bool = False
    """Whether the problem has no words but an instruction, so that none can have been missed."""
    confirmed: Confirmed | None = None

    @property
    def sizes(self) -> set[float]:
        """Its numbers as floats, less any too large to be one."""
        return {float(x) for x in self.numbers if x < 1e100}

    @property
    def is_formal(self) -> bool:
        """Whether the engine knows the answer for itself."""
        return self.goal in (Goal.SOLVE, Goal.REWRITE)
