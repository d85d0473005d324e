"""Where in a derivation the answer is given, and in what form."""

from __future__ import annotations

from correction.algebra.numerals import has_decimals
from correction.algebra.sampling import same
from correction.checking.answers.forms import is_worked_out, meets
from correction.checking.answers.values import (
    scalars,
)
from correction.checking.derivation import Derivation, Fact
from correction.checking.meaning import is_label
from correction.expressions.tree import (
    Expr,
    Op,
    is_equation,
    numbers,
)
from correction.reading.claim import Cue
from correction.records.forms import Shape


def asserted(derivation: Derivation) -> list[Fact]:
    """The facts that can carry an answer: not checks, asides or rejected values."""
    facts = [fact for fact in derivation.facts if not fact.claim.cues & (Cue.CHECK | Cue.ASIDE)]
    facts = [fact for fact in facts if not _is_denied(fact)] or facts
    return [
        fact
        for fact in facts or derivation.facts
        if fact.expr.op not in (Op.SYMBOL, Op.WORD)
        or fact.claim.expr.text in "πe"
        or fact.expr.text[:1].isdigit()
        or len(facts) == 1
    ]


def _is_denied(fact: Fact) -> bool:
    """The "not" of "he did not hit 60 + 50 = 110 balls" is part of the story."""
    is_sum = not fact.is_mention and not fact.expr.symbols and is_equation(fact.expr)
    return Cue.DENIED in fact.claim.cues and not is_sum


def chain_of(derivation: Derivation, fact: Fact) -> list[Expr]:
    """The sides of a claim, and of the claims that it continues."""
    sides = list(fact.expr.args if fact.expr.op is Op.CHAIN else [fact.expr])
    place = next((n for n, other in enumerate(derivation.facts) if other is fact), 0)
    for earlier in reversed(derivation.facts[:place]):
        if fact.continues and earlier.result is fact.start:
            sides[:1] = earlier.expr.args if earlier.expr.op is Op.CHAIN else [earlier.expr]
            fact = earlier
    return sides[fact.continues :]


def is_in_form(derivation: Derivation, fact: Fact) -> bool:
    """Whether the answer is given in the right form. An approximation may follow it."""
    task = derivation.task
    if task.form is None or fact.expr.op in (Op.OR, Op.AND):
        return all(_is_acceptable(derivation, value) for value in scalars(fact.expr))
    sides = [side for side in chain_of(derivation, fact) if not is_label(side)] or [fact.result]
    answers = sides[-1:]
    if (
        sides[1:]
        and has_decimals(sides[-1])
        and (task.form.shape is not Shape.EXACT or fact.expr.text[-1] == "≈")
    ):
        restated = task.subject and sides[-2].fresh() == task.subject.fresh()
        answers += [sides[-2]] if is_worked_out(sides[-2]) and not restated else []
    return any(
        all(_is_acceptable(derivation, value) for value in scalars(answer)) for answer in answers
    )


def _is_acceptable(derivation: Derivation, value: Expr) -> bool:
    task = derivation.task
    if task.form and task.form.shape is Shape.EXACT and has_decimals(value):
        exact = [part for key in task.keys if key.expr for part in scalars(key.expr)] or (
            [task.subject] if task.subject else []
        )
        rounded = any(n.text in derivation.rounded for n in numbers(value))
        return any(same(value, part) for part in exact) if exact else not rounded
    return meets(value, task.form)
