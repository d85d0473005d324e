"""Multiple-choice questions."""

from __future__ import annotations

from correction.checking.answers.outcome import Arrival, Outcome
from correction.checking.answers.values import (
    same_values,
    scalars,
)
from correction.checking.derivation import Derivation, Fact
from correction.expressions.tree import (
    Expr,
    Op,
    symbol,
)


def chosen_option(derivation: Derivation) -> Fact | None:
    letters = dict(derivation.task.options)
    named = [
        fact
        for fact in derivation.facts
        if fact.result.core.op is Op.SYMBOL and fact.result.core.text in letters
    ]
    return named[-1] if named and named[-1].step >= len(derivation.lines) - 2 else None


def with_choice(derivation: Derivation, found: Outcome) -> Outcome:
    """In a multiple-choice question, the letter that the student gives has the last word."""
    task = derivation.task
    right = next((key.choice for key in task.keys if key.choice), None)
    if right is None and found.arrival is Arrival.REACHED and found.answer:
        right = option_for(derivation, found.answer)
    if right is None:
        return found
    if chosen := chosen_option(derivation):
        letter = chosen.result.core
        return Outcome(Arrival.REACHED if letter.text == right else Arrival.MISSED, letter, chosen)
    return (
        Outcome(found.arrival, symbol(right), found.fact)
        if found.arrival is Arrival.REACHED
        else found
    )


def option_for(derivation: Derivation, answer: Expr) -> str | None:
    values = scalars(answer)
    fitting = [
        letter
        for letter, option in derivation.task.options
        if option and values and same_values(values, scalars(option))
    ]
    return fitting[0] if len(fitting) == 1 else None
