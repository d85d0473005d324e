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


@dataclass(frozen=True)
class Dialect:
    letters: frozenset[str] = frozenset()
    """Letters that stand alone as symbols somewhere in the work."""
    unknowns: frozenset[str] = frozenset()
    """The problem's own symbols."""
    units: frozenset[str] = frozenset()
    """The units that the problem uses."""
    degrees: bool = True
    slash: Slash = Slash.USUAL
    functions: frozenset[str] = frozenset()
    """Letters that are defined as functions, beyond the usual f and g."""
    imaginary: bool = False
    """Whether i is √-1. Complex numbers are not checked."""
    ratios: bool = False
    """Whether 3:30 is a ratio, and not a time."""
    decimal_comma: bool = False
    only_commas: bool = False
    """Whether even 1,250 has a decimal comma."""
    plus_minus: bool = False
    """Whether +- between two terms is ±, and not the sum of a negative."""
