"""Check a whole solution: its answer first, and then its lines in the light of that."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from correction.checking.accounts import account_of, other_endings
from correction.checking.answers import outcome_of
from correction.checking.answers.outcome import Arrival, Outcome
from correction.checking.derivation import Derivation, Fact
from correction.checking.endings import with_ending_judged
from correction.expressions.tree import Expr, Op, is_equation, is_numeral, is_statement
from correction.reading.habits import with_solution
from correction.reading.task import Task


@dataclass(frozen=True)
class Checked:
    derivation: Derivation
    outcome: Outcome

    @property
    def is_sound(self) -> bool:
        return self.outcome.arrival is Arrival.REACHED and not self.derivation.mistakes


def conclude(derivation: Derivation) -> Checked:
    outcome = outcome_of(derivation)
    return Checked(with_ending_judged(derivation, outcome), outcome)


def check_as(task: Task, steps: Sequence[str], inherited: tuple[Fact, ...] = ()) -> Checked:
    task = replace(task, dialect=with_solution(task.dialect, steps))
    start = Derivation(task, facts=inherited)
    checked = conclude(account_of(start, steps))
    if checked.outcome.arrival is Arrival.REACHED and checked.derivation.mistakes:
        again = conclude(account_of(replace(start, answer_is_right=True), steps))
        return again if again.outcome.arrival is Arrival.REACHED else checked
    if steps and checked.outcome.arrival is not Arrival.REACHED and not _has_a_cause(checked):
        others = map(conclude, other_endings(start, steps))
        return next((other for other in others if _ends_right(other)), checked)
    return checked


def _ends_right(checked: Checked) -> bool:
    answer = checked.outcome.fact
    return (
        checked.is_sound and answer is not None and answer.step == len(checked.derivation.lines) - 1
    )


def _has_a_cause(checked: Checked) -> bool:
    last = len(checked.derivation.lines) - 1
    return any(fact.step < last and fact.finding.link for fact in checked.derivation.mistakes)


def shows_working(derivation: Derivation) -> bool:
    """Whether there is anything but a bare answer to build a correction on."""

    def is_bare(expr: Expr) -> bool:
        if is_statement(expr):
            return all(map(is_bare, expr.args)) and sum(map(is_numeral, expr.args)) <= (
                2 if not is_equation(expr) else 1
            )
        return (
            is_numeral(expr)
            or expr.op in (Op.SYMBOL, Op.WORD, Op.LIST, Op.TUPLE)
            or (expr.op is Op.PLUS_MINUS and not expr.args[1:])
        )

    facts = [fact for fact in derivation.facts if fact.step >= 0]
    if len(facts) == 1 and not is_statement(facts[0].claim.expr):
        return (
            bool(derivation.task.subject)
            and not derivation.mistakes
            and not is_numeral(facts[0].expr)
        )
    return len({fact.step for fact in facts}) > 1 or not all(
        is_bare(fact.claim.expr) for fact in facts
    )
