"""Find where each number of a side came from, and put in what has become of it."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice, product

from correction.algebra.floats import estimate
from correction.algebra.sampling import same, sampled
from correction.checking.meaning import is_named_function
from correction.checking.origins import CONSTANTS
from correction.expressions.terms import factors, is_sum, open_terms, sum_of
from correction.expressions.tree import Expr, Op, Path, is_numeral, neg, numbers
from correction.mending.distance import Option
from correction.mending.replay.amounts import (
    is_amount,
    laid_out_like,
    renamed,
    restated,
    stands_for,
    with_signs_gathered,
)
from correction.mending.replay.ledger import Ledger, Pair
from correction.mending.replay.refitting import is_a_multiple_of_a_constant, refitted, rescaled

MOST_VERSIONS = 5
RECENT, RECENT_PARTS = 8, 60
PART, KEPT, IN_THE_HEAD, FAR_FETCHED = 0.25, 0.5, 0.3, 1.5
"""What it costs to suppose that a number is a part of an earlier side, that it is the problem's
though an earlier result is the same, that it was worked out unseen, and any of those of a given."""
ALONE: tuple[Callable[[float], float], ...] = (
    *(partial(operator.mul, k) for k in (100, 0.01, 1000, 0.001)),
    lambda x: x * x, math.sqrt, lambda x: 1 / x, lambda x: 2 * x, lambda x: x / 2, lambda x: 1 - x,
)  # fmt: skip
TOGETHER: tuple[Callable[[float, float], float], ...] = (
    operator.add, operator.sub, lambda a, b: b - a, operator.mul, operator.truediv,
    lambda a, b: b / a,
)  # fmt: skip


@dataclass(frozen=True)
class Carrier:
    ledger: Ledger
    answers: Sequence[Expr] = ()
    """The key's values, where this side may be the answer and is to be as accurate."""

    def versions(self, side: Expr, *, is_whole: bool = True) -> list[Option]:
        """The likeliest first. A whole side is likelier than a part to be worked out unseen."""
        if not self.ledger.is_changed:
            return [(0, side)]
        sites = list(self._sites(side, (), is_negative=False, is_whole=is_whole))
        choices = islice(product(*(options for _, options in sites)), 64)
        ranked = sorted(choices, key=lambda chosen: sum(cost for cost, _ in chosen))
        found = []
        for chosen in ranked[:MOST_VERSIONS]:
            version = side
            for (path, _), (_, new) in zip(sites, chosen, strict=True):
                version = version.put(path, new)
            tidy = side if version is side else with_signs_gathered(version)
            found.append((sum(cost for cost, _ in chosen), tidy))
        return found

    def _sites(
        self, node: Expr, path: Path, *, is_negative: bool, is_whole: bool
    ) -> Iterator[tuple[Path, list[Option]]]:
        if node.span and node.span[0] == node.span[1]:
            return
        is_wrapper = node.op is Op.NEG or (node.core is not node and node.text != "½")
        if not is_wrapper and is_amount(node):
            options = self._for_amount(node, is_negative=is_negative, is_whole=is_whole)
            if options or node.op is not Op.DIV:
                yield from [(path, options)] if options else []
                return
        elif (
            not is_wrapper
            and node.args
            and (options := self._for_expression(node, is_negative=is_negative, is_whole=is_whole))
        ):
            yield path, options
            return
        for index, arg in enumerate(node.args):
            if node.op is Op.POW and index and not self._is_a_changed_exponent(arg):
                continue
            if is_named_function(node) and abs(estimate(arg)) in self._givens:
                continue
            leads = not index and node.op in (Op.MUL, Op.DIV, Op.QUANTITY)
            signed = node.op is Op.NEG or (node.op is Op.SUB and index == 1)
            yield from self._sites(
                arg,
                (*path, index),
                is_negative=signed or (leads and is_negative),
                is_whole=is_whole and (is_wrapper or node.op in (Op.TUPLE, Op.LIST)),
            )

    def _is_a_changed_exponent(self, exponent: Expr) -> bool:
        """The 2 of a square is seldom a result."""
        return exponent.text not in ("2", "3") or any(
            pair.is_changed and pair.old.op is Op.POW and pair.old.args[1] == exponent
            and pair.new.op is Op.POW and pair.new.args[1] != exponent
            for pair in self.ledger.pairs
        )  # fmt: skip

    def _for_expression(self, node: Expr, *, is_negative: bool, is_whole: bool) -> list[Option]:
        """Where it is an earlier side or part, copied or taken one step further."""
        if node.op is Op.CALL and (
            name := self.ledger.ratios.get(node.text.removeprefix("arc")[:3])
        ):
            return [(0, renamed(node.with_args(self._inside(node)), name)), (KEPT, node)]
        for pair in reversed(self.ledger.pairs[-RECENT_PARTS:]):
            if is_amount(pair.old) or pair.old.symbols != node.symbols or not pair.old.args:
                continue
            if not (node.symbols or _is_akin(node, pair) or (is_whole and not pair.is_part)):
                continue
            for sign in (lambda x: x, neg)[: 1 + is_negative]:
                if _agree(node, sign(pair.old)):
                    if not pair.is_changed:
                        return [(0, node)]
                    inner = [(0.0, with_signs_gathered(node.with_args(self._inside(node))))]
                    new = refitted(node, sign(pair.new), inner, was=sign(pair.old))
                    return [(0, new), (KEPT, node)]
        if is_whole and is_a_multiple_of_a_constant(node):
            unseen = (now for was, now in self._unwritten() if math.isclose(was, estimate(node)))
            scaled = (rescaled(node, now / estimate(node)) for now in unseen)
            return [(IN_THE_HEAD, new) for new in islice(filter(None, scaled), 1)]
        return []

    def _inside(self, node: Expr) -> list[Expr]:
        kept = node.op is Op.POW and not self._is_a_changed_exponent(node.args[1])
        return [
            arg if kept and index else self.versions(arg, is_whole=False)[0][1]
            for index, arg in enumerate(node.args)
        ]

    def _for_amount(self, node: Expr, *, is_negative: bool, is_whole: bool) -> list[Option]:
        """Nothing where it stays as it is."""
        value = estimate(node)
        is_given = any(math.isclose(value, x) for x in self._givens)
        latest = next((pair for pair in reversed(self.ledger.pairs) if not pair.is_part), None)
        copied = [
            (pair, sign)
            for pair in reversed(self.ledger.pairs)
            if (
                sign := _sign_of_copy(
                    node, pair, is_negative=is_negative, loosely=is_whole and pair is latest
                )
            )
        ]
        copied.sort(key=lambda found: found[0].is_part)
        if changed := next((found for found in copied if found[0].is_changed), None):
            pair, sign = changed
            new = self._copy(node, pair, sign)
            if changed is not copied[0] and not (pair.is_part and copied[0][0].is_part):
                return [(0, node), (KEPT, new)]
            cost = PART * pair.is_part * (1 + 1.5 * (is_given or value in (1, 2)))
            return [(cost, new), (KEPT, node)]
        if node.op is Op.DIV and self._has_changed_parts(node):
            return []
        is_known = is_given or value in CONSTANTS or any(not pair.is_part for pair, _ in copied)
        if is_known and not is_whole:
            return []
        cost = FAR_FETCHED if is_known else IN_THE_HEAD
        unseen = islice(self._in_the_head(node, is_negative=is_negative), 3)
        options = [(cost + n / 10, new) for n, new in enumerate(unseen)]
        return sorted([*options, (KEPT * (not is_known), node)], key=_cost) if options else []

    def _has_changed_parts(self, fraction: Expr) -> bool:
        parts = (pair for pair in self.ledger.pairs if pair.is_changed)
        return any(pair.values[0] == part.value for pair in parts for part in numbers(fraction))

    def _copy(self, node: Expr, pair: Pair, sign: float) -> Expr:
        was, now = pair.values
        scale = abs(now) / now if sign > 0 > was * sign and now else 1
        value = sampled(pair.new) or 0
        is_verbatim = abs(sign) == 1 and is_numeral(pair.old) and estimate(node) == abs(was)
        is_same_kind = node.has(Op.DIV) == pair.old.has(Op.DIV) and node.text != "%"
        is_plain = is_numeral(pair.new) and not pair.new.core.has(Op.QUANTITY)
        is_short = is_plain and len(numbers(pair.new)[0].text) < 12
        is_own_way = node.layout and not {",", "e", "E"}.isdisjoint(node.layout[0])
        if is_verbatim and is_same_kind and is_short and not (self.answers or is_own_way):
            return laid_out_like(node, _signed(pair.new.core.fresh(), sign * scale))
        if isinstance(value, float) and not is_amount(pair.new) and _is_exact(node, pair):
            return _signed(pair.new.core.fresh(), sign * scale)
        was_exact = math.isclose(abs(estimate(node)), abs(was * sign))
        factor = sampled(Expr(Op.NUMBER, text=f"{abs(sign):g}")) or 1
        new = value * factor * int(math.copysign(1, sign * scale))
        return restated(node, new, was_exact=was_exact, answers=self.answers)

    def _in_the_head(self, node: Expr, *, is_negative: bool) -> Iterator[Expr]:
        """The student's one unwritten operation on a value that has changed, done again."""
        shown, seen = estimate(node), set[float]()
        for was, now in self._unwritten():
            for sign in (1, -1)[: 1 + is_negative]:
                is_close = math.isclose(shown, sign * was, rel_tol=0.05)
                if is_close and now != was and now not in seen and stands_for(node, sign * was):
                    seen.add(now)
                    was_exact = math.isclose(shown, sign * was)
                    yield restated(node, sign * now, was_exact=was_exact, answers=self.answers)

    def _unwritten(self) -> Iterator[tuple[float, float]]:
        results = self._results
        changed = [values for values in results if values[0] != values[1]][:3]
        others = [*results, *((x, x) for x in self._givens)]
        for count in range(2, min(len(results), 6) + 1):
            yield sum(x for x, _ in results[:count]), sum(y for _, y in results[:count])
        for was, now in changed:
            for other in others:
                for both in TOGETHER if other[0] not in (0, 1) and was and now and other[1] else ():
                    if other != (was, now):
                        yield both(was, other[0]), both(now, other[1])
            yield from ((one(was), one(now)) for one in ALONE if was > 0 < now)

    @cached_property
    def _results(self) -> list[tuple[float, float]]:
        """The latest first."""
        whole = (pair.values for pair in reversed(self.ledger.pairs) if not pair.is_part)
        found: dict[float, float] = {}
        for was, now in whole:
            if math.isfinite(was + now) and not any(
                math.isclose(was, x, rel_tol=5e-3) for x in found
            ):
                found[was] = now
        return list(found.items())[:RECENT]

    @cached_property
    def _givens(self) -> list[float]:
        return [float(x) for x in dict.fromkeys(self.ledger.task.numbers) if x < 1e100]


def _cost(option: Option) -> float:
    return option[0]


def _signed(expr: Expr, sign: float) -> Expr:
    return neg(expr) if sign < 0 else expr


def _is_exact(node: Expr, pair: Pair) -> bool:
    """A whole number or a fraction stood for something exact, so a surd or a multiple of π may."""
    is_short = len(factors(pair.new.core)) < 3 and pair.new.size < 7 and not is_sum(pair.new.core)
    is_plain = not pair.new.calls("sin°", "cos°", "tan°", "ln", "log")
    return is_short and is_plain and "." not in node.text and estimate(node) == pair.values[0]


def _sign_of_copy(node: Expr, pair: Pair, *, is_negative: bool, loosely: bool) -> float:
    """What an earlier value was multiplied by to give this number, if it is that value. Else 0."""
    was, shown = pair.values[0], estimate(node)
    if not (was and shown) or math.isnan(was + pair.values[1]):
        return float(was == shown == 0 and not math.isnan(pair.values[1]))
    is_share = pair.old.core.text == "%" != node.text
    for scale in (1, 100) if is_share else (1,):
        size = abs(was) * scale
        if math.isclose(size, shown, rel_tol=0.2) and stands_for(node, size, loosely=loosely):
            return -scale if was < 0 and is_negative else scale
    return 0


def _is_akin(node: Expr, pair: Pair) -> bool:
    """Two sums of one value are the same sum only if they have numbers in common, or are parts."""
    ours = {abs(estimate(part)) for part in node.args}
    theirs = {abs(estimate(part)) for part in pair.old.walk()}
    return bool(ours & theirs)


def _agree(node: Expr, old: Expr) -> bool:
    if node.symbols:
        return same(node, old) or same(sum_of(open_terms(node)), old)
    return math.isclose(estimate(node), estimate(old), rel_tol=2e-3)
