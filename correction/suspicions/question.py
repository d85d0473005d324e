"""Doubts that sound working answers the question that was asked."""

from __future__ import annotations

from collections.abc import Iterator

from correction.algebra.numerals import like
from correction.algebra.sampling import sampled
from correction.checking.answers.falling_short import unevaluated
from correction.checking.answers.outcome import Arrival
from correction.checking.derivation import Diagnosis
from correction.checking.solution import Checked
from correction.expressions.tree import Op, either, is_equation, neg, relate
from correction.expressions.writing import show
from correction.reading.task import Goal
from correction.records.result import ErrorType
from correction.suspicions.suspicion import Suspicion


def other_root(checked: Checked) -> Iterator[Suspicion]:
    """A square root taken as positive, where the student's own equation allows both signs."""
    derivation = checked.derivation
    if checked.outcome.arrival is not Arrival.MISSED or derivation.task.goal is not Goal.OPEN:
        return
    for fact in derivation.facts:
        written = fact.claim.expr
        if (
            not (fact.finding.partial and written.op is Op.CHAIN and is_equation(written))
            or fact.result.symbols
        ):
            continue
        squares = [
            n
            for f in derivation.facts[: derivation.facts.index(fact)]
            for n in f.expr.walk()
            if n.op is Op.POW
        ]
        if any(square.args[0].bare.fresh() == fact.start.bare.fresh() for square in squares):
            negative = relate(fact.start.fresh(), neg(fact.result.fresh()))
            sentence = (
                f"A positive number has two square roots, and {show(negative)} has been overlooked."
            )
            diagnosis = Diagnosis(ErrorType.LOGICAL, sentence, "negative-root-lost")
            yield Suspicion(fact, diagnosis, relate(written.args[0], neg(fact.result)))
            yield Suspicion(fact, diagnosis, either([written, negative]))


def other_quantity(checked: Checked) -> Iterator[Suspicion]:
    """A closing sentence that gives one unknown, where the question asks for another."""
    last = checked.outcome.fact
    if (
        checked.outcome.arrival is not Arrival.MISSED
        or not last
        or last.condition
        or last.result.symbols
    ):
        return
    for line in unevaluated(checked.derivation):
        value = sampled(line.args[-1])
        if value is not None:
            sentence = (
                f"{show(last.result)} is a value on the way, "
                f"but the question asks for {show(line.args[0])}."
            )
            new = like(last.result, value, decimals=True)
            remedy = (
                last.claim.expr.put((len(last.claim.expr.args) - 1,), new)
                if last.claim.expr.op is Op.CHAIN
                else new
            )
            yield Suspicion(last, Diagnosis(ErrorType.MISREAD, sentence), remedy, cost=2)
