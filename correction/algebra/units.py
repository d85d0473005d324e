"""Quantities with units, by Pint."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

from correction.algebra.values import tidy
from correction.expressions.tree import Expr, Op, is_numeral, mul, number

NAMED = {"kg·m/s²": "N", "kg·m²/s²": "J", "kg·m²/s³": "W", "kg·m²/A/s³": "V", "kg/m/s²": "Pa"}


@dataclass(frozen=True)
class Unit:
    size: Fraction
    """In SI units."""
    dimension: str
    si: str
    """The SI unit of the same kind."""
    powers: tuple[tuple[str, float], ...]
    """Of each base dimension, such as [length]."""


@cache
def _registry() -> Any:
    # Pint takes half a second to start, and most work has no units to convert.
    import pint

    return pint.UnitRegistry()


@cache
def unit(name: str) -> Unit:
    one = _registry().Quantity(1, name).to_base_units()
    si = f"{one.units:~P}"
    size = tidy(float(one.magnitude))
    return Unit(
        size if isinstance(size, Fraction) and size else Fraction(f"{one.magnitude:.12g}"),
        str(one.dimensionality),
        NAMED.get(si, si),
        tuple(one.dimensionality.items()),
    )


def unit_names(expr: Expr) -> list[str]:
    quantities = (node.text for node in expr.walk() if node.op is Op.QUANTITY)
    return [name for name in quantities if name and "%" not in name and "°" not in name]


def in_si(expr: Expr) -> Expr:
    def converted(node: Expr) -> Expr | None:
        if node.op is not Op.QUANTITY or node.text not in unit_names(node):
            return None
        return mul(in_si(node.args[0]), number(unit(node.text).size))

    return expr.rewrite(converted)


def is_conversion(old: Expr, new: Expr) -> bool:
    """Whether two quantities are of one kind, in different units."""
    before, after = unit_names(old), unit_names(new)
    if not (before and after and is_numeral(old) and is_numeral(new)) or before == after:
        return False
    return len({unit(name).dimension for name in (*before, *after)}) == 1


def is_compound(expr: Expr) -> bool:
    """2 h 15 min, which has a value only once it is in one unit."""
    return any(node.op is Op.MIXED and node.args[0].op is Op.QUANTITY for node in expr.walk())
