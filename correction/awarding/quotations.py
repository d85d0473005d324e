"""The mathematics that a mark point quotes, and whether some lines show it."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from itertools import permutations

from correction.algebra.bounds import NoValueError
from correction.algebra.floats import estimate
from correction.algebra.sampling import same
from correction.algebra.values import variants
from correction.awarding.points import Award, Term
from correction.checking.answers.values import scalars
from correction.checking.by_world import is_equivalent, is_given_value, sizes
from correction.checking.derivation import Fact
from correction.checking.meaning import is_label
from correction.evidence.guide import SMALL
from correction.expressions.terms import is_sum, pieces
from correction.expressions.tree import Expr, Op, is_equation, is_statement, numbers
from correction.mending.replay.amounts import is_amount, last_place, regrouped
from correction.reading.claim import Cue
from correction.reading.lines import read
from correction.reading.task import Task

NUMBER = r"[-−]?\d+(?:\.\d+)?"
RANGE = re.compile(
    r"(?:\brange\D{0,6}?|\bbetween |\baccept |\banswers? (?:from )?|^)"
    rf"({NUMBER}) ?(?:to|and|–|,) ?({NUMBER})(?![\d/])",
    re.IGNORECASE,
)
IS_A_RANGE = re.compile(r"range|between|\d ?(?:to|–) ?[-−]?\d", re.IGNORECASE)
EITHER = re.compile(r",? \b(?:or|e\.?g\.?|accept|allow|condone)(?= )", re.IGNORECASE)
ANY_ONE = re.compile(r"\b(?:one of|at least one|any one|either)\b", re.IGNORECASE)
LARGEST = 150
"""A claim with more nodes than this is compared whole, and not part by part."""


class Showing(IntEnum):
    NOT = 0
    EQUIVALENT = 1
    """In another form, which may come before the step that is wanted, or be a coincidence."""
    SHOWN = 2


@dataclass(frozen=True)
class Quotation:
    options: tuple[tuple[Expr, ...], ...]
    """Any one will do, if all of its parts are there."""
    span: tuple[float, float] | None = None
    """Any value from the one to the other will do."""
    is_rounded: bool = False

    def __bool__(self) -> bool:
        return bool(self.options or self.span)

    def shown_in(self, facts: Sequence[Fact]) -> tuple[Showing, int | None]:
        """With the step on which it is complete."""
        found = [_least(self._part(part, facts) for part in parts) for parts in self.options]
        if self.span:
            low, high = self.span
            stated = (fact for fact in facts if is_amount(fact.result))
            within = (f for f in stated if any(low <= x <= high for x in sizes(f.result)))
            found += ((Showing.SHOWN, fact.step) for fact in within)
        return max(found, key=lambda x: (x[0], -(x[1] or 0)), default=(Showing.NOT, None))

    def share_in(self, facts: Sequence[Fact]) -> float:
        """Of the parts of its best option."""
        shown = ([bool(self._part(x, facts)[0]) for x in parts] for parts in self.options)
        return max((sum(each) / len(each) for each in shown), default=0)

    def _part(self, wanted: Expr, facts: Sequence[Fact]) -> tuple[Showing, int | None]:
        best: tuple[Showing, int | None] = (Showing.NOT, None)
        for fact in facts:
            with suppress(NoValueError):
                if (showing := self._in(wanted, fact)) > best[0]:
                    best = (showing, fact.step)
        return best

    def _in(self, wanted: Expr, fact: Fact) -> Showing:
        if is_statement(wanted):
            if any(_same_sides(wanted, own) for own in fact.expr.walk() if own.op is Op.CHAIN):
                return Showing.SHOWN
            return Showing(bool(fact.condition and is_equivalent(fact.condition, wanted)))
        whole = regrouped(fact.claim.expr)
        parts = [*scalars(whole), *(pieces(whole) if whole.size < LARGEST else ())]
        if wanted.bare.op in (Op.TUPLE, Op.RATIO):
            alike = (x for x in whole.walk() if x.op is wanted.bare.op)
            found = any(self._same_parts(wanted.bare, own) for own in alike)
            return Showing.SHOWN if found else Showing.NOT
        equal = [own for own in parts if self._is_equal(wanted, own)]
        if not equal:
            return Showing.NOT
        if not wanted.symbols:
            is_plain = any(_is_no_coincidence(wanted, own, fact) for own in equal)
            return Showing.SHOWN if is_plain else Showing.EQUIVALENT
        is_as_far = any(_is_as_far(wanted, own) for own in equal)
        return Showing.SHOWN if is_as_far else Showing.EQUIVALENT

    def _same_parts(self, wanted: Expr, own: Expr) -> bool:
        return len(own.args) == len(wanted.args) and all(map(self._is_equal, wanted.args, own.args))

    def _is_equal(self, wanted: Expr, own: Expr) -> bool:
        if wanted.symbols or own.symbols:
            return wanted.symbols == own.symbols and same(wanted, own)
        slack = last_place(wanted) / 2
        if self.is_rounded:
            slack = slack or 0.5
        elif slack > abs(estimate(wanted)) / 30:
            slack = 0  # 0.3 is not 0.26 rounded, unless the scheme says so.
        rough = last_place(own) / 2 if last_place(own) < abs(estimate(own)) / 90 else 0
        return any(
            math.isclose(
                a, b, rel_tol=1e-9, abs_tol=max(slack, rough) * abs(a / (estimate(wanted) or 1))
            )
            for a in sizes(wanted)
            for b in sizes(own)
        )


def quotation_in(award: Award, task: Task) -> Quotation:
    """A number that the problem gives is no part of it, since copying one shows nothing."""
    wording, span = award.wording, None
    if IS_A_RANGE.search(wording) and (found := RANGE.search(wording)):
        low, high = sorted(float(x.replace("−", "-")) for x in found.groups())
        if high - low <= abs(high) / 4:
            wording, span = wording[: found.start()] + wording[found.end() :], (low, high)
    is_the_key = any(key.text.strip() and key.text.strip() in wording for key in task.keys)
    cuts = [wording] if is_the_key else EITHER.split(wording)
    options = [tuple(_parts(text, task)) for text in cuts]
    if ANY_ONE.search(wording):
        options = [(part,) for parts in options for part in parts]
    return Quotation(tuple(filter(None, options)), span, Term.ROUNDS_TO in award.terms)


def _parts(text: str, task: Task) -> Iterator[Expr]:
    claims = read(text, task.dialect).claims
    is_bare = len(claims) == 1 and claims[0].span[1] - claims[0].span[0] >= len(text.strip()) - 1
    for claim in (x for x in claims if Cue.DENIED not in x.cues):
        for part in _unpacked(regrouped(claim.expr)):
            is_idle = is_given_value(task, part) or part.bare.op is Op.SYMBOL or part.has(Op.WORD)
            is_idle |= not numbers(part) and part.size <= 3
            if (is_bare and numbers(part)) or not is_idle:
                yield part


def _unpacked(expr: Expr) -> Iterator[Expr]:
    """Of "t = 1.5" or "3 × 4 = 12", the value is what counts, whatever a student calls it."""
    if expr.op in (Op.AND, Op.OR, Op.LIST):
        for part in expr.args:
            yield from _unpacked(part)
    elif expr.op is Op.CHAIN and is_equation(expr):
        first, last = expr.args[0], expr.args[-1]
        is_a_value = not last.symbols and (is_label(first) or not first.symbols or expr.args[2:])
        yield from _unpacked(last) if is_a_value or is_label(first) else [expr]
    elif expr.has(Op.PLUS_MINUS) and not is_statement(expr):
        with suppress(NoValueError):
            yield from variants(expr)
    else:
        yield expr


def _is_no_coincidence(wanted: Expr, own: Expr, fact: Fact) -> bool:
    """A value must be worked out, and a small one be a result. A sum must look like itself."""
    if not is_amount(wanted):
        return bool(set(_digits(wanted)) & set(_digits(own))) and not is_amount(own)
    is_small = abs(estimate(wanted)) <= SMALL and estimate(wanted) % 0.5 == 0
    is_a_result = any(own.core.fresh() == x.core.fresh() for x in scalars(fact.result))
    return is_amount(own) and (not is_small or (is_a_result and not fact.is_mention))


def _same_sides(wanted: Expr, own: Expr) -> bool:
    if wanted.op is not Op.CHAIN:
        return False
    if is_equation(wanted) and is_equation(own):
        pairs = permutations(own.args[:4], 2)
        return any(_is_that(wanted.args[0], a) and _is_that(wanted.args[-1], b) for a, b in pairs)
    return own.text == wanted.text and all(map(_is_that, wanted.args, own.args))


def _is_that(wanted: Expr, own: Expr) -> bool:
    return same(wanted, own) and (not wanted.symbols or _is_as_far(wanted, own))


def _is_as_far(wanted: Expr, own: Expr) -> bool:
    """Of two equal expressions: 3(x - 2) is not yet 3x - 6, nor x² - 4 yet (x - 2)(x + 2)."""
    is_laid_out_alike = is_sum(own.bare) == is_sum(wanted.bare)
    return is_laid_out_alike and (_digits(own) == _digits(wanted) or own.size <= wanted.size)


def _digits(expr: Expr) -> list[str]:
    return sorted(number.text for number in numbers(expr))


def _least(found: Iterable[tuple[Showing, int | None]]) -> tuple[Showing, int | None]:
    showings, steps = zip(*found, strict=True)
    return min(showings), max(step or 0 for step in steps) if min(showings) else None


def is_a_sum(quotation: Quotation) -> bool:
    return any(not (is_amount(x) or x.symbols) for parts in quotation.options for x in parts)
