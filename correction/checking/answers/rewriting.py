"""Judge the answer where an expression is to be evaluated, rewritten or proved equal."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress

from correction.algebra.bounds import NoValueError
from correction.algebra.sampling import same, sampled
from correction.algebra.solutions import compare
from correction.checking.answers.forms import is_worked_out
from correction.checking.answers.outcome import Arrival, Outcome
from correction.checking.answers.stated import asserted, is_in_form
from correction.checking.by_world import agree, sizes
from correction.checking.calculations import check_calculations, is_antiderivative
from correction.checking.derivation import Derivation, Fact
from correction.checking.meaning import is_opaque, meaning
from correction.checking.rounding import rounding_in
from correction.expressions.tree import (
    Expr,
    Op,
    is_equation,
    is_numeral,
    relate,
    symbols_in,
)
from correction.reading.claim import Cue
from correction.records.forms import Shape
from correction.records.result import Verdict

TELLING = (Op.POW, Op.CALL)
"""One side of an identity may be known by these."""


def of_rewriting(derivation: Derivation) -> Outcome:
    task = derivation.task
    assert task.subject
    subject = meaning(derivation, task.subject)
    facts = [fact for fact in asserted(derivation) if not is_opaque(fact.result)]
    facts = [f for f in facts if f.is_mention or (f.expr.op is Op.CHAIN and is_equation(f.expr))]
    if not facts or is_opaque(subject):
        return Outcome(Arrival.UNKNOWN)
    facts = _without_closing_checks(derivation, facts)
    last = [fact for fact in facts if fact.step == facts[-1].step]
    for fact in reversed(last):
        if equals_subject(derivation, fact.result, fact.claim.cues):
            answer = fact.result
            given = symbols_in(filter(is_equation, task.givens))
            if (
                not is_worked_out(answer)
                or answer.symbols & given
                or _lacks_constant(derivation, answer)
            ):
                return Outcome(Arrival.UNFINISHED, answer, fact)
            if is_in_form(derivation, fact):
                return Outcome(Arrival.REACHED, answer, fact)
            unfinished = answer.symbols or (
                not is_numeral(answer) and task.form and task.form.shape is Shape.SIMPLEST
            )
            return Outcome(Arrival.UNFINISHED if unfinished else Arrival.WRONG_FORM, answer, fact)
    if sampled(subject) is None and not subject.calls("integral"):
        return Outcome(Arrival.UNKNOWN)
    fact = next((f for f in reversed(last) if not f.is_mention), last[-1])
    if (
        not fact.is_mention
        or Cue.IN_PROSE not in fact.claim.cues
        or is_numeral(fact.expr)
        or fact.expr.symbols == subject.symbols
    ):
        return Outcome(
            Arrival.MISSED if sampled(fact.result) is not None else Arrival.UNKNOWN,
            fact.result,
            fact,
        )
    return Outcome(Arrival.UNKNOWN)


def _without_closing_checks(derivation: Derivation, facts: list[Fact]) -> list[Fact]:
    """True sums that follow the answer, and do not go on from it, only test it."""
    for end in range(len(facts) - 1, 0, -1):
        fact = facts[end]
        tests = fact.finding.verdict is Verdict.RIGHT and not (
            fact.continues or fact.is_mention or fact.expr.symbols
        )
        if not (tests or fact.finding.partial) or equals_subject(derivation, fact.result):
            break
        answer = facts[end - 1].result
        if is_worked_out(answer) and equals_subject(derivation, answer):
            return facts if _leads_away(derivation, facts, end) else facts[:end]
    return facts


def _leads_away(derivation: Derivation, facts: list[Fact], end: int) -> bool:
    """A test comes back to a number that is already there. 240 - 84 = 156 leaves the 84 behind."""
    assert derivation.task.subject
    last, answer = facts[-1], facts[end - 1].result
    uses = last.start.args and any(same(part, answer) for part in last.start.args)
    before = [derivation.task.subject, *(fact.expr for fact in facts[:-1])]
    known = (x for expr in before for part in expr.walk() for x in sizes(part))
    return bool(uses) and not any(agree(x, y) for x in known for y in sizes(last.result))


def _lacks_constant(derivation: Derivation, answer: Expr) -> bool:
    wanted = all(key.expr and len(key.expr.symbols) > 1 for key in derivation.task.keys)
    return wanted and bool(is_antiderivative(derivation)) and len(answer.symbols) < 2


def equals_subject(derivation: Derivation, side: Expr, cues: Cue = Cue.NONE) -> bool:
    assert derivation.task.subject
    link = meaning(derivation, relate(derivation.task.subject, side))
    found = check_calculations(derivation, link, cues & Cue.ROUNDED)
    if found.conditions and derivation.known:
        return compare(derivation.known, link, rounding_in(derivation, link, cues)).implied
    return found.verified


def of_proof(derivation: Derivation) -> Outcome:
    """A proof arrives if its checked lines touch both ends of what was to be shown."""
    goal = derivation.task.subject
    checked = [fact for fact in derivation.facts if not fact.is_mention]
    doubt = "No mistake was found. A proof is for you to judge."
    if not checked or any(fact.finding.verdict is Verdict.UNCHECKED for fact in checked):
        return Outcome(Arrival.UNKNOWN, goal, checked[-1] if checked else None, doubt)
    worded = any(Cue.ASIDE in fact.claim.cues for fact in derivation.facts)
    if worded or any(line.unread for line in derivation.lines):
        return Outcome(Arrival.UNKNOWN, goal, checked[-1], doubt)
    if not goal or goal.op is not Op.CHAIN or not _touches_both_ends(derivation, goal):
        return Outcome(Arrival.UNKNOWN, goal, checked[-1], doubt)
    if (goal and goal.op is Op.CHAIN and is_equation(goal) and len(checked) > 1) or len(
        checked[0].expr.args
    ) > 2:
        with suppress(NoValueError):
            if goal and any(
                same(meaning(derivation, fact.result), goal.args[-1]) for fact in derivation.facts
            ):
                return Outcome(Arrival.REACHED, goal, checked[-1])
    return Outcome(Arrival.UNKNOWN, goal, checked[-1], doubt)


def _touches_both_ends(derivation: Derivation, goal: Expr) -> bool:
    """Rearranging one side shows nothing, and nor does starting from the conclusion."""
    ends = [Counter(n.text for n in end.fresh().walk() if not n.args) for end in goal.args]
    sides = [
        side for f in derivation.facts for side in (f.expr.args if not f.is_mention else [f.expr])
    ]
    written = [Counter(n.text for n in side.fresh().walk() if not n.args) for side in sides]
    assumed = any(f.expr.fresh() == goal.fresh() for f in derivation.facts[:1])
    left, right = (
        {(n.op, n.text) for n in end.walk() if n.op in TELLING}
        for end in (goal.args[0], goal.args[-1])
    )
    used = {(n.op, n.text) for side in sides for n in side.walk()}
    is_near_both = all(not own or own & used for own in (left - right, right - left))
    return not assumed and is_near_both and any(marks != ends[-1] for marks in written)
