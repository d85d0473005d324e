"""Doubts that the teacher's worked solution gives: where the student's values leave it."""

from __future__ import annotations

from collections.abc import Iterator
from math import isclose

from correction.algebra.sampling import sampled
from correction.algebra.values import Value, magnitude
from correction.checking.answers.outcome import Arrival
from correction.checking.origins import CONSTANTS, yields
from correction.checking.solution import Checked
from correction.derivation.claim import Cue
from correction.derivation.expr import Expr, Op, is_numeral, numbers
from correction.derivation.graph import Derivation, Diagnosis
from correction.derivation.task import Goal
from correction.derivation.terms import pieces
from correction.derivation.writing import show
from correction.mending.distance import distance
from correction.result import ErrorType
from correction.suspicions.suspicion import Suspicion, calculations

MOST_BORROWED = 4
SMALL_EDIT = 3
"""Past this, the sentence around a calculation is unlikely still to describe it."""
DEEPEST = 3


def is_among(value: Value | None, values: list[Value]) -> bool:
    return value is not None and any(
        isclose(magnitude(value), magnitude(other), rel_tol=2e-3) for other in values
    )


def values_in(derivation: Derivation) -> list[Value]:
    parts = (part for fact in derivation.facts for part in pieces(fact.expr) if not part.symbols)
    return [value for part in parts if (value := sampled(part)) is not None]


def departures(checked: Checked, reference: Derivation) -> Iterator[Suspicion]:
    """A calculation whose result the worked solution never has, with one of its own instead."""
    derivation = checked.derivation
    if checked.outcome.arrival is not Arrival.MISSED or derivation.task.goal is not Goal.OPEN:
        return
    theirs = values_in(reference)
    steps = [side for _, _, side in calculations(reference) if not is_numeral(side)]
    strays = [
        (f, path, side)
        for f, path, side in calculations(derivation)
        if not is_numeral(side) and not is_among(sampled(side), theirs)
    ]
    for order, (fact, path, side) in enumerate(strays[:1]):
        earlier = [
            x for other in derivation.facts[: derivation.facts.index(fact)] for x in yields(other)
        ]
        at_hand: list[Value] = [
            *derivation.task.numbers,
            *earlier,
            *(n.value for n in numbers(side)),
        ]
        options = [
            spelled
            for step in steps
            if not is_among(sampled(step), list(earlier))
            and (spelled := _from(at_hand, step.fresh(), steps, DEEPEST))
        ]
        shared = [
            o for o in options if {n.value for n in numbers(o)} & {n.value for n in numbers(side)}
        ]
        for option in sorted(shared, key=lambda o: distance(side, o))[:MOST_BORROWED]:
            if distance(side, option) > SMALL_EDIT:
                break
            sentence = (
                f"This should be {show(option)}, not {show(side)}, going by the worked solution."
            )
            cost = 2 + order / 2 + min(distance(side, option), 8) / 8
            yield Suspicion(
                fact,
                Diagnosis(ErrorType.LOGICAL, sentence),
                fact.claim.expr.put(path, option),
                cost=cost,
            )


def _from(at_hand: list[Value], step: Expr, steps: list[Expr], depth: int) -> Expr | None:
    """A step of the worked solution, spelled out until it uses only the student's numbers."""
    missing = False

    def spelled(node: Expr) -> Expr | None:
        nonlocal missing
        if node.op is not Op.NUMBER or is_among(node.value, at_hand) or node.value in CONSTANTS:
            return None
        makers = (
            other
            for other in steps
            if depth and sampled(other) == node.value and other.fresh() != step
        )
        found = next(
            filter(None, (_from(at_hand, maker.fresh(), steps, depth - 1) for maker in makers)),
            None,
        )
        missing |= found is None and node.value * 100 not in at_hand and node.value > 4
        return found

    result = step.rewrite(spelled)
    return None if missing else result


def borne_out(derivation: Derivation, reference: Derivation) -> frozenset[int]:
    """The steps whose calculations all give values that the worked solution has too."""
    theirs = values_in(reference)
    found = [
        (fact.step, is_among(sampled(side), theirs)) for fact, _, side in calculations(derivation)
    ]
    return frozenset(step for step, _ in found) - {step for step, agrees in found if not agrees}


def stops_short(checked: Checked, reference: Derivation) -> bool:
    """Whether every calculation is one of the worked solution's, which goes on from the last."""
    own = [side for _, _, side in calculations(checked.derivation) if not is_numeral(side)]
    theirs = [sampled(side) or 0 for _, _, side in calculations(reference) if not is_numeral(side)]
    missed = checked.outcome.arrival is Arrival.MISSED and not checked.derivation.mistakes
    last = checked.outcome.fact
    trails_off = last is not None and not last.is_mention and Cue.CONCLUDED not in last.claim.cues
    return (
        missed
        and trails_off
        and bool(own)
        and all(is_among(sampled(side), theirs[:-1]) for side in own)
    )
