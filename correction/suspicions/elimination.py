"""Where the answer is wrong and every step but one is accounted for, that step is the cause."""

from __future__ import annotations

from contextlib import suppress

from correction.algebra.bounds import NoValueError
from correction.algebra.sampling import sampled
from correction.algebra.solved import values_of
from correction.checking.answers.outcome import Arrival
from correction.checking.answers.values import scalars
from correction.checking.by_premises import SET_UP
from correction.checking.derivation import Derivation, Diagnosis, Fact, Origin
from correction.checking.origins import calculations
from correction.checking.solution import Checked
from correction.evidence.quantities import alike
from correction.expressions.tree import Op, is_numeral
from correction.reading.task import Goal
from correction.records.result import ErrorType
from correction.suspicions.formulas import fits_a_formula
from correction.suspicions.suspicion import Suspicion

ONLY_CHOICE = (
    "The arithmetic is right throughout, "
    "so the mistake is most likely in how this line sets the problem up."
)


def by_elimination(checked: Checked) -> Suspicion | None:
    derivation = checked.derivation
    if (
        checked.outcome.arrival is not Arrival.MISSED
        or derivation.task.goal is not Goal.OPEN
        or derivation.mistakes
    ):
        return None
    if any(line.unread for line in derivation.lines):
        return None
    chosen = [
        (fact, side)
        for fact, _, side in calculations(derivation)
        if not is_numeral(side)
        and not (fact.condition and fact.finding.reason is None and fact.start.op is not Op.SYMBOL)
    ]
    open_choices = [fact for fact, side in chosen if not fits_a_formula(derivation, fact, side)]
    open_choices += [
        fact for fact in derivation.facts if _sets_up(fact) and not _gives_root(derivation, fact)
    ]
    stated = open_choices and not any(
        is_numeral(value)
        for value in scalars(open_choices[0].expr)
        if open_choices[0].condition
        and len(open_choices[0].expr.args) == 2
        and (open_choices[0].start.op in (Op.SYMBOL, Op.OR))
    )
    if stated and len({fact.step for fact in open_choices}) == 1:
        return Suspicion(
            open_choices[0], Diagnosis(ErrorType.LOGICAL, ONLY_CHOICE, is_vague=True), firm=True
        )
    return None


def _sets_up(fact: Fact) -> bool:
    """An equation or expression made from the problem's words, or a number from nowhere."""
    if fact.is_mention:
        return bool(fact.expr.args and fact.expr.symbols) or any(
            s.origin is Origin.UNKNOWN for s in fact.sources
        )
    quoted = not fact.sources
    copied = (
        is_numeral(fact.result)
        and fact.start.op is Op.SYMBOL
        and all(s.origin is Origin.PROBLEM for s in fact.sources)
    )
    return fact.finding.reason == SET_UP.reason and not quoted and not copied


def _gives_root(derivation: Derivation, fact: Fact) -> bool:
    """Whether a number in a sentence is the solution of the student's own equation."""
    last, value = derivation.last_condition, sampled(fact.expr)
    with suppress(NoValueError):
        if fact.is_mention and last and len(last.symbols) == 1 and not fact.expr.symbols:
            roots = values_of(derivation.known, *last.symbols) or []
            return value is not None and any(alike(value, root) for root in roots)
    return False
