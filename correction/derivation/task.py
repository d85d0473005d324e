"""A problem as it was read: what is given, what is asked, and the key."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from fractions import Fraction
from types import MappingProxyType

from correction.derivation.dialect import Dialect
from correction.derivation.expr import Expr


class Goal(Enum):
    SOLVE = auto()
    """The givens say everything, and their solutions are the answer."""
    REWRITE = auto()
    """The answer equals the subject: evaluate, simplify, expand, differentiate."""
    PROVE = auto()
    OPEN = auto()
    """Part of the problem is in words, so only the key says what the answer is."""


class Shape(StrEnum):
    """A form that a question can demand of its answer."""

    SIMPLEST = "simplest"
    EXPANDED = "expanded"
    FACTORISED = "factorised"
    EXACT = "exact"
    MIXED_NUMBER = "mixed-number"
    STANDARD_FORM = "standard-form"
    SINGLE_FRACTION = "single-fraction"
    RATIONAL_DENOMINATOR = "rational-denominator"
    DECIMAL_PLACES = "decimal-places"
    SIGNIFICANT_FIGURES = "significant-figures"


@dataclass(frozen=True)
class Form:
    shape: Shape
    digits: int = 0

    @property
    def name(self) -> str:
        return f"{self.shape}:{self.digits}" if self.is_accuracy else str(self.shape)

    @property
    def is_accuracy(self) -> bool:
        return self.shape in (Shape.DECIMAL_PLACES, Shape.SIGNIFICANT_FIGURES)

    @property
    def phrase(self) -> str:
        """It completes "give the answer …"."""
        if self.shape is Shape.DECIMAL_PLACES and not self.digits:
            return "to the nearest whole number"
        return PHRASES[self.shape].format(self.digits, "s" * (self.digits != 1))


PHRASES = {
    Shape.SIMPLEST: "in its simplest form",
    Shape.EXPANDED: "expanded",
    Shape.FACTORISED: "fully factorised",
    Shape.EXACT: "as an exact value",
    Shape.MIXED_NUMBER: "as a mixed number",
    Shape.STANDARD_FORM: "in standard form",
    Shape.SINGLE_FRACTION: "as a single fraction",
    Shape.RATIONAL_DENOMINATOR: "with no root in the denominator",
    Shape.DECIMAL_PLACES: "to {} decimal place{}",
    Shape.SIGNIFICANT_FIGURES: "to {} significant figure{}",
}
DIGITS = {Shape.DECIMAL_PLACES: range(7), Shape.SIGNIFICANT_FIGURES: range(1, 7)}
ANY_FORM = "any"
FORMS = MappingProxyType(
    {ANY_FORM: "in any form"}
    | {
        (form := Form(shape, n)).name: form.phrase
        for shape in Shape
        for n in DIGITS.get(shape, [0])
    }
)
"""Each form that a teacher can demand, by name, with its phrase."""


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
