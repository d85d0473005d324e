"""Formulas that cannot be right, whichever of its usual quantities each letter stands for."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from correction.algebra.units import unit
from correction.algebra.values import value_of
from correction.checking.solution import Checked
from correction.expressions.tree import Expr, Op, is_equation, numbers

UNITS = {
    "a": "m/s^2", "d": "m kg/m^3", "f": "Hz N m", "g": "m/s^2", "h": "m J*s",
    "m": "kg", "p": "kg*m/s Pa", "r": "m ohm", "s": "m m/s", "t": "s", "u": "m/s m",
    "v": "m/s m V m^3", "λ": "m Hz", "ρ": "kg/m^3 ohm*m", "ω": "Hz", "A": "m^2 m Hz",
    "E": "J V/m V Pa", "F": "N", "I": "A N*s W/m^2 kg*m^2", "P": "W Pa N kg*m/s", "Q": "C J",
    "R": "ohm m N", "T": "s N K", "V": "V m^3 m/s J/kg", "W": "J N", "KE": "J", "PE": "J",
}  # fmt: skip
"""Not x, which may be times, nor c, which may be the subscript of Fc."""
MOST_LETTERS = 5
BASES = {"[length]": 2, "[mass]": 3, "[time]": 5, "[current]": 7, "[temperature]": 11}


def inconsistent(checked: Checked) -> Iterator[int]:
    for fact in checked.derivation.facts:
        line = fact.claim.expr
        sides = line.args[:2] if line.op is Op.CHAIN and is_equation(line) else ()
        if "mu" in checked.derivation.lines[fact.step].text:  # It may be μ.
            continue
        if (
            sides
            and all(map(_is_general, sides))
            and 2 < len(sides[0].symbols | sides[1].symbols) <= MOST_LETTERS
        ):
            names = sorted(sides[0].symbols | sides[1].symbols)
            meanings = product(*(UNITS[name].split() for name in names))
            if not any(_agree(sides, dict(zip(names, each, strict=True))) for each in meanings):
                yield fact.step


def _is_general(side: Expr) -> bool:
    is_plain = not side.has(Op.WORD, Op.QUANTITY) and all(n.value in (1, 2) for n in numbers(side))
    return is_plain and bool(side.symbols) and side.symbols <= UNITS.keys()


def _agree(sides: tuple[Expr, ...], units: dict[str, str]) -> bool:
    """A true formula keeps the ratio of its sides when the base units change size."""
    before = {name: Fraction(n + 7, 3) for n, name in enumerate(units)}
    after = {name: value * _rescaling(units[name]) for name, value in before.items()}
    a, b, c, d = (value_of(side, point) for point in (before, after) for side in sides)
    return not (a and b and c and d) or math.isclose(a / b, c / d)


def _rescaling(name: str) -> float:
    return math.prod(BASES[base] ** power for base, power in unit(name).powers)
