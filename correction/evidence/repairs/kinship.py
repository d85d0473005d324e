"""Are two calculations the same one, or do they only come to the same value?

Each is traced back through its solution's earlier results, and every number that it starts from is
then nudged. The same calculation, however it is grouped, moves by the same amount.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from zlib import crc32

from correction.algebra.floats import estimate
from correction.algebra.truth import difference
from correction.checking.by_world import agree
from correction.evidence.targets import Target, Targets
from correction.expressions.terms import unsigned
from correction.expressions.tree import Expr, Op
from correction.mending.replay.amounts import is_amount

NUDGE, CLOSE = 0.4, 4e-3


@dataclass(frozen=True)
class Kinship:
    ours: Targets
    theirs: Targets

    def is_same_sum(self, own: Expr, other: Expr) -> bool:
        a, b = map(estimate, self._nudged(own, other))
        return math.isclose(a, b, rel_tol=CLOSE)

    def ends_alike(self) -> bool:
        """Whether the last sums of the two are the same one. With no sums, nothing says not."""
        pairs = [(a, b) for a in self.ours.worked[-1:] for b in self.theirs.worked[-1:]]
        return all(self.is_same_sum(a.expr, b.expr) for a, b in pairs)

    def is_same_equation(self, own: Expr, other: Expr) -> bool:
        """Whether one is a multiple of the other."""
        if len(own.symbols) == len(other.symbols) == 1:
            other = other.substitute({min(other.symbols): Expr(Op.SYMBOL, text=min(own.symbols))})
        if own.symbols != other.symbols:
            return False
        a, b = map(difference, self._nudged(own, other))
        names = list(enumerate(sorted(own.symbols), 2))
        points = [{name: 0.3 * n + k / n for n, name in names} for k in (1, 7, 29)]
        first, *rest = (estimate(a, at) / (estimate(b, at) or math.nan) for at in points)
        return all(math.isclose(first, other, rel_tol=CLOSE) for other in rest)

    def _nudged(self, own: Expr, other: Expr) -> tuple[Expr, Expr]:
        return (
            _traced(own, self.ours.worked, self.theirs.origins_of(other)),
            _traced(other, self.theirs.worked, self.ours.origins_of(own)),
        )


def _traced(expr: Expr, worked: Sequence[Target], starts: Collection[float]) -> Expr:
    """It is traced no further than a number that the other calculation `starts` from."""

    def traced(node: Expr) -> Expr | None:
        if node.op is Op.POW and is_amount(node.args[1]) and estimate(node.args[1]) in (2, 3):
            return node.with_args([node.args[0].rewrite(traced), node.args[1]])
        if node is expr or node.symbols or unsigned(node)[0] or node.core is not node:
            return None
        value = estimate(node)
        if start := next((x for x in starts if agree(x, abs(value))), None):
            return _number(value * _nudge(start))
        if not is_amount(node):
            return None
        for n, maker in enumerate(worked):
            if maker.expr is not expr and maker.value and agree(abs(maker.value), value):
                moved = estimate(_traced(maker.expr, worked[:n], starts))
                return _number(value * moved / maker.value)
        return None if node.op is Op.DIV else _number(value * _nudge(value))

    return expr.rewrite(traced)


def _number(value: float) -> Expr:
    return Expr(Op.NUMBER, text=repr(value))


def _nudge(value: float) -> float:
    """The same for 20 and 0.2, and none for a power of ten, a 2 or a half."""
    digits = f"{value:.2e}"[:4]
    is_fixed = digits == "1.00" or value in (2, 0.5)
    return 1 if is_fixed else 1.05 + NUDGE * crc32(digits.encode()) / 2**32
