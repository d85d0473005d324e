"""Every value that a calculation passes through, in whatever order or grouping it is done.

Values here are complex. The real part is the value. Each of the problem's numbers also has a tiny
imaginary part of its own, so the imaginary part of a result records how it depends on them: its
meaning. Two calculations that agree only by coincidence differ in it.
"""

from __future__ import annotations

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import combinations

from correction.algebra.roots import degree
from correction.algebra.truth import difference
from correction.evidence.quantities import alike, value_in
from correction.expressions.tree import Expr, Op

MOST_PARTS = 7
"""A longer sum or product is regrouped only in runs of neighbours."""
TINY = 1e-9


@lru_cache(maxsize=4096)
def _tag(given: float) -> float:
    return TINY * random.Random(given).uniform(1, 2)


def same_meaning(a: complex, b: complex) -> bool:
    if not (a.real and b.real and alike(a.real, b.real)):
        return False
    return math.isclose(a.imag / a.real, b.imag / b.real, rel_tol=1e-5, abs_tol=TINY / 1e6)


def _choices(parts: Sequence[complex]) -> Iterator[Sequence[complex]]:
    if len(parts) > MOST_PARTS:
        return (parts[a:b] for a, b in combinations(range(len(parts) + 1), 2))
    return (chosen for size in range(1, len(parts) + 1) for chosen in combinations(parts, size))


def _parts(expr: Expr, ops: tuple[Op, Op], sign: int = 1) -> list[tuple[int, Expr]]:
    """The terms of a sum or the factors of a product, each with 1, or -1 where it is undone."""
    expr = expr.core
    if expr.op not in ops:
        return [(sign, expr)]
    left, right = expr.args
    return _parts(left, ops, sign) + _parts(right, ops, sign if expr.op is ops[0] else -sign)


def terms_of(expr: Expr) -> list[tuple[int, Expr]]:
    return _parts(expr, (Op.ADD, Op.SUB))


def factors_of(expr: Expr) -> list[tuple[int, Expr]]:
    return _parts(expr, (Op.MUL, Op.DIV))


@dataclass(frozen=True)
class Regrouper:
    givens: frozenset[float]
    """The problem's numbers. 1 and 2 are left out, as they come up in too many guises."""
    known: Mapping[float | str, complex] = field(default_factory=dict)
    """What some earlier results, or letters, stand for."""

    def value(self, expr: Expr) -> complex:
        if (terms := terms_of(expr))[1:]:
            return sum(sign * self.value(term) for sign, term in terms)
        if factors_of(expr)[1:]:
            return math.prod(self.factors(expr))
        if expr.core.op is Op.NEG:
            return -self.value(expr.core.args[0])
        size = value_in(expr) or 0
        if expr.core.op is Op.POW and (exponent := value_in(expr.core.args[1])) in (2, 3):
            return self.value(expr.core.args[0]) ** int(exponent or 1)
        if (known := self.known.get(expr.core.text if expr.symbols else size)) is not None:
            return known
        tags = (
            _tag(given)
            for given in (abs(size), round(abs(size) * 100, 6) * (size % 1 > 0))
            if given in self.givens
        )
        return complex(size, size * next(tags, 0))

    def worth(self, shown: Expr) -> complex | None:
        """The value of a calculation, or the root of a linear equation."""
        if shown.op is not Op.CHAIN:
            return self.value(shown)
        zero = difference(shown)
        if len(zero.symbols) != 1 or degree(zero, name := min(zero.symbols)) != 1:
            return None
        start, end = (replace(self, known={**self.known, name: x}).value(zero) for x in (0, 1))
        return None if start.real == end.real else start / (start - end)

    def factors(self, expr: Expr) -> list[complex]:
        return [
            value**power if (value := self.value(factor)) else 0
            for power, factor in factors_of(expr)
        ]

    def multiplied_out(self, expr: Expr) -> list[complex]:
        found: list[complex] = []
        for sign, term in terms_of(expr):
            products = [complex(sign)]
            for (power, factor), value in zip(factors_of(term), self.factors(term), strict=True):
                opens = power > 0 and terms_of(factor)[1:] and len(products) < MOST_PARTS
                parts = self.multiplied_out(factor) if opens else [value]
                products = [a * b for a in products for b in parts]
            found += products
        return found

    def waypoints(self, expr: Expr) -> set[complex]:
        """The partial sums and partial products, with any factor taken into a bracket."""
        terms, factors = terms_of(expr), factors_of(expr)
        if terms[1:]:
            sums = ([sign * self.value(term) for sign, term in terms], self.multiplied_out(expr))
            found = {complex(sum(chosen)) for parts in sums for chosen in _choices(parts)}
            return found.union(*(self.waypoints(term) for _, term in terms))
        if not factors[1:]:
            inner = expr.core.args[:1] if expr.core.op in (Op.POW, Op.CALL, Op.NEG) else ()
            return {self.value(expr)}.union(*map(self.waypoints, inner))
        sizes = self.factors(expr)
        found = {complex(math.prod(chosen)) for chosen in _choices(sizes)}
        found |= {1 / size for size in found if size}
        for n, (power, factor) in enumerate(factors):
            found |= self.waypoints(factor)
            if power > 0 and terms_of(factor)[1:]:
                scales = [math.prod(chosen) for chosen in _choices(sizes[:n] + sizes[n + 1 :])]
                parts = [sum(chosen) for chosen in _choices(self.multiplied_out(factor))]
                parts += [part for _, term in terms_of(factor) for part in self.waypoints(term)]
                found |= {scale * part for scale in scales for part in parts}
        return found
