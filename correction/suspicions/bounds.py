"""Doubts about a greatest or least value: a bound that is false, or that is never reached."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from correction.algebra.sampling import same
from correction.algebra.solutions import solve
from correction.algebra.solved import exactly
from correction.algebra.truth import difference, holds
from correction.algebra.values import Point, Value, evaluate, magnitude, value_of
from correction.checking.answers.outcome import Arrival
from correction.checking.derivation import Diagnosis
from correction.checking.solution import Checked
from correction.expressions.tree import (
    Expr,
    Op,
    is_equation,
    links,
    symbols_in,
)
from correction.expressions.writing import show
from correction.reading.claim import Claim, Cue
from correction.records.result import ErrorType
from correction.suspicions.suspicion import Suspicion

EXTREME = re.compile(
    r"\b(greatest|least|largest|smallest|maximum|minimum|range of|bounds?)\b", re.IGNORECASE
)


def _asks_for_extreme(checked: Checked) -> bool:
    return checked.outcome.arrival is not Arrival.REACHED and bool(
        EXTREME.search(checked.derivation.task.text)
    )


def false_bound(checked: Checked) -> Iterator[Suspicion]:
    """An inequality that some of the values which the problem allows do not satisfy."""
    givens = checked.derivation.task.givens
    ranges = tuple(given for given in givens if len(given.symbols) == 1 and not is_equation(given))
    for fact in checked.derivation.facts if ranges and _asks_for_extreme(checked) else ():
        written, side = fact.claim.expr, _bounded_side(fact.claim)
        if side is None or not written.symbols <= symbols_in(ranges):
            continue
        points = [point for point in _extremes(ranges) if value_of(side, point) is not None]
        remedy, sentences = written, []
        for link in links(written):
            if broken := [point for point in points if link.symbols and not holds(link, point)]:
                bound = next(end for end in link.args if not end.symbols)
                worst = max(broken, key=partial(_gap, link))
                value = exactly(evaluate(side, worst))
                where = " and ".join(
                    f"{n} = {show(exactly(worst[n]))}" for n in sorted(link.symbols)
                )
                counterexample = f"when {where}, {show(side)} is {show(value)}"
                sentences.append(f"{show(link)} is not always true: {counterexample}.")
                remedy = remedy.put((written.args.index(bound),), value)
        if sentences:
            diagnosis = Diagnosis(ErrorType.BOUNDING, sentences[0])
            yield Suspicion(fact, diagnosis, remedy, firm=True, cost=0)
            return


def _bounded_side(claim: Claim) -> Expr | None:
    """The x² of x² ≤ 4, where that is asserted."""
    written = claim.expr
    if written.op is not Op.CHAIN or is_equation(written):
        return None
    sides = [side for side in written.args if side.symbols]
    tentative = claim.cues & (Cue.SUPPOSED | Cue.DENIED)
    return sides[0] if len(sides) == 1 and sides[0].op is not Op.SYMBOL and not tentative else None


def _extremes(ranges: tuple[Expr, ...]) -> list[Point]:
    """The ends of the ranges, and 0 where it is allowed, since a square is least there."""
    ends = solve(ranges).points
    points = [*ends, *({**point, name: Fraction(0)} for point in ends for name in point)]
    return [point for point in points if all(holds(limit, point) for limit in ranges)]


def _gap(link: Expr, point: Point) -> Value:
    return magnitude(value_of(difference(link), point) or 0)


def unreached_bound(checked: Checked) -> Iterator[Suspicion]:
    """An answer that the working shows to be a bound, but never shows to be reached."""
    answer, last = checked.outcome.answer, checked.outcome.fact
    if not (
        answer and last and checked.outcome.arrival is Arrival.MISSED and _asks_for_extreme(checked)
    ):
        return
    bounds = [
        f.expr
        for f in checked.derivation.facts
        if f.expr.op is Op.CHAIN and set(f.expr.text) & {"≤", "≥"} and f.start.args
    ]
    if not checked.derivation.mistakes and any(same(bound.args[-1], answer) for bound in bounds):
        sentence = (
            f"The working shows only that {show(answer)} is a bound, not that it is ever reached."
        )
        yield Suspicion(last, Diagnosis(ErrorType.BOUNDING, sentence), firm=True, cost=3)
