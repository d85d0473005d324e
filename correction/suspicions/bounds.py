"""Doubts about a greatest or least value: a bound that is false, or that is never reached."""

from __future__ import annotations

import re
from collections.abc import Iterator

from correction.algebra.sampling import same
from correction.algebra.solutions import solve
from correction.algebra.solved import exactly
from correction.algebra.truth import holds
from correction.algebra.values import magnitude, value_of
from correction.checking.answers.outcome import Arrival
from correction.checking.solution import Checked
from correction.derivation.claim import Cue
from correction.derivation.expr import (
    Op,
    is_equation,
    links,
    symbols_in,
)
from correction.derivation.graph import Diagnosis
from correction.derivation.writing import show
from correction.result import ErrorType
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
    ranges = tuple(
        given
        for given in checked.derivation.task.givens
        if len(given.symbols) == 1 and not is_equation(given)
    )
    names = symbols_in(ranges)
    for fact in checked.derivation.facts if ranges and _asks_for_extreme(checked) else ():
        written = fact.claim.expr
        if (
            written.op is not Op.CHAIN
            or is_equation(written)
            or fact.claim.cues & (Cue.SUPPOSED | Cue.DENIED)
        ):
            continue
        open_sides = [side for side in written.args if side.symbols]
        if len(open_sides) != 1 or not written.symbols <= names or open_sides[0].op is Op.SYMBOL:
            continue
        points = [
            *solve(ranges).points,
            *({**p, name: p[name] * 0} for p in solve(ranges).points for name in p),
        ]
        points = [
            p
            for p in points
            if all(holds(r, p) for r in ranges) and value_of(open_sides[0], p) is not None
        ]
        broken = [
            (link, p)
            for link in links(written)
            for p in points
            if link.symbols and not holds(link, p)
        ]
        remedy, sentences = written, []
        for link in dict(broken):
            bound = next(side for side in link.args if not side.symbols)
            heights = [(value_of(open_sides[0], p) or 0, p) for other, p in broken if other == link]
            value, worst = max(
                heights, key=lambda pair: magnitude(pair[0] - (value_of(bound) or 0))
            )
            where = " and ".join(
                f"{name} = {show(exactly(worst[name]))}" for name in sorted(link.symbols)
            )
            sentences.append(
                f"{show(link)} is not always true: "
                f"when {where}, {show(open_sides[0])} is {show(exactly(value))}."
            )
            remedy = remedy.put((written.args.index(bound),), exactly(value))
        if sentences:
            yield Suspicion(
                fact, Diagnosis(ErrorType.BOUNDING, sentences[0]), remedy, firm=True, cost=0
            )
            return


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
