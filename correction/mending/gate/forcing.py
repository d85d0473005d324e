"""Spot a line that is true only because a number in it was chosen to make it so.

`d = 8 + 2` equals √(8² + 6²), and `6h = 162` has the root of 6/4 = h/18. No step gives either.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement, pairwise

from correction.algebra.floats import estimate
from correction.algebra.sampling import ratio
from correction.algebra.truth import difference
from correction.algebra.values import tidy
from correction.checking.derivation import Derivation, Fact
from correction.expressions.terms import open_terms, pieces, terms
from correction.expressions.tree import Expr, Op, is_equation, is_statement
from correction.mending.gate.rereading import Reread
from correction.mending.provenance import amounts_in
from correction.mending.replay.amounts import is_amount


def has_a_forced_line(read: Reread) -> bool:
    for n, _, source in read.changed():
        ours, theirs = read.derivation.facts_of(n), read.original.facts_of(source)
        pairs = zip(ours, theirs, strict=True) if len(ours) == len(theirs) else ()
        for new, old in pairs:
            if _is_forced(read.derivation, new, old) or _no_longer_follows(read, new, old):
                return True
            if (
                is_amount(new.expr)
                and old.claim.expr.size > 4
                and n + 1 < len(read.lines)
                and not is_amount(old.expr)
            ):
                return True
    return False


def _no_longer_follows(read: Reread, new: Fact, old: Fact) -> bool:
    """The student rearranged the equation above, and ours only shares a root with it."""

    def is_rearranged(derivation: Derivation, fact: Fact) -> bool | None:
        above = [x.condition for x in derivation.facts_of(fact.step - 1)[-1:]]
        pair = [x for x in (*above, fact.condition) if x and x.text == "=" and len(x.symbols) == 1]
        if (
            fact.continues
            or len(pair) < 2
            or pair[0].symbols != pair[1].symbols
            or fact.start.op is Op.SYMBOL
        ):
            return None
        return ratio(difference(pair[0]), difference(pair[1])) is not None

    above = [side for x in read.derivation.facts_of(new.step - 1)[-1:] for side in x.expr.args]
    was_open = any(sum(bool(x.symbols) for x in open_terms(side)) > 1 for side in above)
    is_linear = new.expr.op is Op.CHAIN and not new.expr.has(Op.POW, Op.CALL, Op.GROUP, Op.DIV)
    must_follow = is_rearranged(read.original, old) or (was_open and is_linear)
    return bool(must_follow) and is_rearranged(read.derivation, new) is False


def _is_forced(derivation: Derivation, new: Fact, old: Fact) -> bool:
    """`old` is the student's claim that `new` stands in for."""
    earlier = derivation.facts[: derivation.facts.index(new)]
    return (
        _double_signs(new.expr) > _double_signs(old.expr)
        or _is_idle(new.expr) > _is_idle(old.expr)
        or (_is_solved(old.expr) and _is_unsolved(new.expr))
        or _is_an_odd_multiple(new, old, earlier)
        or _changes_the_copied_side(new, old, earlier)
        or any(_has_a_bent_copy(derivation, *sides) for sides in _workings(new, old, earlier))
    )


def _double_signs(expr: Expr) -> int:
    taken = (node.args[-1] for node in expr.walk() if node.op in (Op.NEG, Op.SUB))
    return sum(x.op is Op.DIV and x.args[0].bare.op is Op.NEG for x in taken)


def _is_idle(expr: Expr) -> bool:
    """A sum on its own that nobody would write down: 37 × 0, 27 ÷ 1 or 60 ÷ 60."""
    start = expr.args[0] if is_equation(expr) else expr
    if start.op is Op.DIV and start.args[1].core.op is Op.NUMBER:
        return estimate(start.args[1]) == 1 or start.args[0].core == start.args[1].core
    return start.op is Op.MUL and not start.symbols and estimate(start) == 0


def _is_solved(expr: Expr) -> bool:
    return expr.op is Op.CHAIN and expr.args[0].op is Op.SYMBOL and is_amount(expr.args[-1])


def _is_unsolved(expr: Expr) -> bool:
    return expr.op is Op.CHAIN and bool(expr.args[0].symbols) and expr.args[0].op is Op.MUL


def _is_an_odd_multiple(new: Fact, old: Fact, earlier: Sequence[Fact]) -> bool:
    """A student multiplies an equation through by one of its numbers, or by its denominators."""
    shown, before = (
        new.condition,
        next((x.condition for x in reversed(earlier) if x.condition), None),
    )
    if not (shown and before and shown.op is before.op is Op.CHAIN) or new.expr == old.expr:
        return False
    is_gathered = any(side.op is Op.SYMBOL for side in shown.args)
    if is_gathered or not is_equation(shown) or len(shown.symbols) > 1:
        return False
    scale = ratio(difference(shown), difference(before))
    if scale is None or abs(float(scale)) == 1:
        return False
    size = abs(float(scale))
    below = [abs(estimate(x.args[1])) for x in before.walk() if x.op is Op.DIV]
    whole = [int(x) for x in below if x % 1 == 0]
    own = [estimate(x) for x in amounts_in(before)]
    common = math.gcd(*(int(x) for x in (*own, *map(estimate, amounts_in(shown))) if x % 1 == 0))
    usual: tuple[float, ...] = (*own, *below, math.prod(below), math.lcm(*whole), common, 2)
    usual += (3, 4, 5, 10, 100) if size < 1 or any(x % 1 for x in own) else ()
    return not any(math.isclose(size, x) or math.isclose(size * x, 1) for x in usual)


def _changes_the_copied_side(new: Fact, old: Fact, earlier: Sequence[Fact]) -> bool:
    """The student worked one side out wrongly, and the other has been changed to match."""
    before = next((x.expr for x in reversed(earlier) if x.condition), None)
    if not before or any(x.op is not Op.CHAIN or x.args[2:] for x in (before, old.expr, new.expr)):
        return False
    rows = [[x.args[n].fresh() for x in (before, old.expr, new.expr)] for n in (0, 1)]
    return any(
        was == own != now
        and worked == still
        and (len(terms(worked)) == len(terms(source)) > 1 or worked.has(Op.CALL))
        and not isinstance(tidy(ratio(worked, source) or math.pi), Fraction)
        for (was, own, now), (source, worked, still) in (rows, rows[::-1])
    )


def _workings(new: Fact, old: Fact, earlier: Sequence[Fact]) -> Iterator[tuple[Expr, Expr, Expr]]:
    """Each side that goes on from another: that other, the side, and the student's own."""
    ours, theirs = (
        x.claim.expr.args if is_statement(x.claim.expr) else (x.claim.expr,) for x in (new, old)
    )
    before = earlier[-1].result if earlier else None
    if len(ours) == len(theirs):
        for side, own in zip(ours, theirs, strict=True):
            if side.symbols:
                continue
            if before and math.isclose(estimate(before), estimate(side)) and not is_amount(side):
                yield before, side, own
            before = side


def _has_a_bent_copy(derivation: Derivation, before: Expr, side: Expr, own: Expr) -> bool:
    """One number has changed, which the student had rightly copied from the side before."""
    now, was = ([estimate(x) for x in amounts_in(each)] for each in (side, own))
    changed = [(a, b) for a, b in zip(was, now, strict=False) if a != b]
    if len(now) != len(was) or len(changed) != 1:
        return False
    ((old, new),) = changed
    powers = {id(x.args[1]) for x in before.walk() if x.op is Op.POW}
    written = [estimate(x) for x in amounts_in(before) if id(x) not in powers]
    parts = [abs(estimate(x)) for x in pieces(before) if x.args]
    made = (x for a, b in combinations_with_replacement(written, 2) for x in (a * b, a / (b or 1)))
    summed = (x for a, b in pairwise(written) for x in (a + b, abs(a - b)) if not powers)
    known = (
        *written,
        *map(math.sqrt, written),
        *parts,
        *made,
        *summed,
        *derivation.task.world.results,
    )
    return old in written and not any(math.isclose(new, x) for x in known)
