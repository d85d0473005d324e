"""What one problem and its solution tell us about how to read their letters and numbers."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto


class Slash(Enum):
    """How far the / in 1/2x reaches."""

    USUAL = auto()
    """(1/2)x between two numbers, and otherwise the whole product: 6a/8b."""
    SHORT = auto()
    LONG = auto()


class Liberty(Enum):
    """A way in which a line may be meant otherwise than it is usually read."""

    JOINED = auto()
    """Its spaces part nothing."""
    PARTED = auto()
    """Any space between two claims may part them."""
    UNITS = auto()
    """A letter after a number is a unit wherever it can be."""
    LETTERS = auto()
    """No single letter is a unit."""
    TIMES = auto()
    """x is times wherever it can be."""
    EX = auto()
    """x is never times."""
    ARGUMENT = auto()
    """log x(x - 6) is the logarithm of the whole product."""
    REMARK = auto()
    """A bracket at the end, with a space before it, is a note."""
    MIXED = auto()
    """4 and 7/12 is one number."""
    LIST = auto()
    """30,150 is two numbers."""
    HEADING = auto()
    """A colon ends a heading, and is no ratio."""
    EXPONENT = auto()
    """2^3x is 2^(3x), and x^1/2 is x^(1/2)."""
    LONG_EXPONENT = auto()
    """2^x+1 is 2^(x + 1)."""
    TOP = auto()
    """a + b/2 is (a + b)/2."""
    BOTTOM = auto()
    """1/x + 2 is 1/(x + 2)."""
    TOP_AND_BOTTOM = auto()
    ROOT = auto()
    """√9 + 16 is √(9 + 16)."""
    NEGATIVE_BASE = auto()
    """-3² is (-3)²."""


@dataclass(frozen=True)
class Dialect:
    letters: frozenset[str] = frozenset()
    """Letters that stand alone as symbols somewhere in the work."""
    unknowns: frozenset[str] = frozenset()
    """The problem's own symbols."""
    units: frozenset[str] = frozenset()
    """The units that the problem and its key use."""
    degrees: bool = True
    sure_of_angles: bool = False
    """Whether the problem itself shows that it is in degrees, or in radians."""
    slash: Slash = Slash.USUAL
    functions: frozenset[str] = frozenset()
    """Letters that are defined as functions, beyond the usual f and g."""
    imaginary: bool = False
    """Whether i is √-1. Complex numbers are not checked."""
    ratios: bool = False
    """Whether 3:30 is a ratio, and not a time."""
    pence: bool = False
    """Whether the p of 65p is money."""
    decimal_comma: bool = False
    only_commas: bool = False
    """Whether even 1,250 has a decimal comma."""
    raised_point: bool = False
    """Whether 2·5 is a decimal, and not a product."""
    flat_powers: bool = False
    """Whether x2 is x², and not x₂."""
    plus_minus: bool = False
    """Whether +- between two terms is ±, and not the sum of a negative."""
    liberty: Liberty | None = None
