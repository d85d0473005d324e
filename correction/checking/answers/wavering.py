"""The right answer is on the page. Does the student stand by it?"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from correction.algebra.sampling import same
from correction.checking.answers.outcome import Outcome
from correction.checking.answers.values import scalars
from correction.checking.by_world import agree, sizes
from correction.checking.derivation import Derivation, Fact
from correction.expressions.tree import Expr, Op, is_equation, is_numeral
from correction.reading.claim import Cue

REJECTED = "The right answer is there, but the student seems to reject it, or a part of it."
NARROWED = "The right answers are there, but the last line keeps only some of them."
HEDGED = "The right answer is there, but another is given beside it."
PERCENT = "The number is right, but it is given as a percentage, and the key is not one."


def wavering(derivation: Derivation, outcome: Outcome) -> str | None:
    """The doubt to put to the teacher, if there is one."""
    if not (outcome.answer and outcome.fact):
        return None
    task, values = derivation.task, scalars(outcome.answer)
    closing = [fact for fact in derivation.facts if fact.step >= outcome.fact.step]
    if task.is_formal and any(_rejects(fact, values) for fact in closing):
        return REJECTED
    if _narrows(derivation, values):
        return NARROWED
    if _hedges(derivation.facts_of(outcome.fact.step), values):
        return HEDGED
    is_stray = outcome.answer.core.text == "%" and task.is_formal and task.keys
    if is_stray and not any(key.expr and _is_percentage(key.expr, values) for key in task.keys):
        return PERCENT
    return None


def _is_percentage(key: Expr, values: Sequence[Expr]) -> bool:
    return any(node.text == "%" for node in key.walk()) or _among(key, values)


def _among(value: Expr, values: Sequence[Expr]) -> bool:
    return any(same(value, other) for other in values)


def _stated(fact: Fact) -> list[Expr]:
    """The values that a fact gives outright, alone or for a letter."""
    named = is_equation(fact.expr) and (fact.start.op is Op.SYMBOL or fact.expr.op is Op.OR)
    return [v for v in scalars(fact.expr) if not v.symbols] if named or fact.is_mention else []


def _rejects(fact: Fact, values: Sequence[Expr]) -> bool:
    stated = _stated(fact)
    is_denied = Cue.DENIED in fact.claim.cues
    return is_denied and bool(stated) and all(_among(value, values) for value in stated)


def _narrows(derivation: Derivation, values: Sequence[Expr]) -> bool:
    """One line gives all the roots, and the work then concludes with fewer."""
    *earlier, last = derivation.facts
    if Cue.CONCLUDED not in last.claim.cues or last.claim.cues & (Cue.CHECK | Cue.SUPPOSED):
        return False
    listed = [
        fact.step
        for fact in earlier
        if fact.expr.has(Op.OR, Op.PLUS_MINUS) and all(_among(v, _stated(fact)) for v in values)
    ]
    if not listed or listed[-1] == last.step:
        return False
    kept = [v for fact in derivation.facts if fact.step > listed[-1] for v in _stated(fact)]
    return (
        bool(kept)
        and all(_among(value, values) for value in kept)
        and not all(_among(value, kept) for value in values)
    )


def _hedges(line: Sequence[Fact], values: Sequence[Expr]) -> bool:
    """84 or 48. But "0.33 or 1/3" gives one answer twice, as does whatever follows ", or"."""
    right = [x for value in values for x in sizes(value)]

    def is_right(fact: Fact) -> bool:
        return any(agree(x, y) for x in sizes(fact.result) for y in right)

    return any(
        b.claim.lead.strip() == "or" and b.is_mention and is_right(a) != is_right(b)
        for a, b in pairwise(line)
        if is_numeral(a.result) and is_numeral(b.result)
    )
