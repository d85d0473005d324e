"""Run the misconceptions forward from the problem, to say what likely gave a bare wrong answer."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from correction.algebra.bounds import NoValueError
from correction.algebra.solutions import compare
from correction.checking.answers.outcome import Arrival
from correction.checking.answers.values import same_value, scalars
from correction.checking.derivation import Derivation, Diagnosis
from correction.checking.meaning import meaning, termwise
from correction.checking.solution import Checked
from correction.diagnosis.recognition import reproduces, term_for_term
from correction.expressions.tree import Expr, either, is_statement, relate, symbol
from correction.mending.distance import distance
from correction.mending.finishing import towards
from correction.reading.task import Goal
from correction.rules.catalogue import CATALOGUE, MISCONCEPTIONS
from correction.suspicions.suspicion import Suspicion


def diagnose_bare_answer(checked: Checked, doubts: list[Suspicion]) -> Suspicion | None:
    """No working is invented. The answer is marked wrong, with its cause where one fits."""
    fact, task = checked.outcome.fact, checked.derivation.task
    if fact is None or checked.outcome.arrival is not Arrival.MISSED:
        return None
    keys = [value for key in task.keys if key.expr for value in scalars(key.expr)]
    borne_out = (
        d.diagnosis
        for d in doubts
        if d.remedy and any(same_value(v, key) for v in scalars(d.remedy) for key in keys)
    )
    cause = _by_misconception(checked) or next(borne_out, None)
    if cause and cause.misconception:
        name = MISCONCEPTIONS[cause.misconception]
        sentence = f"The answer is wrong. The likely mistake: {name[0].lower()}{name[1:]}."
        return Suspicion(fact, replace(cause, explanation=sentence))
    return Suspicion(
        fact, Diagnosis(None, "The answer is wrong, and there is no working to show why.")
    )


def _by_misconception(checked: Checked) -> Diagnosis | None:
    derivation, answer = checked.derivation, checked.outcome.answer
    task = derivation.task
    if answer is None or not task.is_formal:
        return None
    if task.goal is Goal.SOLVE and not is_statement(answer) and len(task.unknowns) == 1:
        answer = either([relate(symbol(*task.unknowns), value) for value in scalars(answer)])
    for start in _starts(derivation):
        uses = (use for misconception in CATALOGUE for use in misconception.uses(start))
        fitting = [use for use in uses if _gives(derivation, use.mistaken, answer)]
        # A rule that gives the answer in one step is likelier than one that leaves work to do.
        direct = [use for use in fitting if term_for_term(use.mistaken, answer)]
        direct.sort(key=lambda use: distance(use.mistaken, answer) > 0)
        if fitting:
            rule = (direct or fitting)[0].misconception
            return Diagnosis(rule.error_type, rule.truth, rule.id)
    return None


def _starts(derivation: Derivation) -> Iterator[Expr]:
    """The problem, and the lines on the usual way to its answer."""
    task = derivation.task
    if task.subject:
        yield termwise(meaning(derivation, task.subject, differentiate=False))
    elif (
        len(task.givens) == 1 and len(task.givens[0].symbols) == 1 and len(task.givens[0].args) == 2
    ):
        yield task.givens[0]
        with suppress(NoValueError):
            yield from towards(task.givens[0], *task.unknowns)


def _gives(derivation: Derivation, mistaken: Expr, answer: Expr) -> bool:
    if not is_statement(answer):
        return reproduces(derivation, mistaken, answer)
    with suppress(NoValueError):
        return (
            is_statement(mistaken)
            and mistaken.symbols == answer.symbols
            and compare([mistaken], answer).equivalent
        )
    return False
