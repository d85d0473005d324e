"""Mistakes that show only at the end: a root that never came back, an answer from nowhere."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from correction.algebra.bounds import NoValueError
from correction.algebra.roots import degree
from correction.algebra.sampling import same
from correction.algebra.solutions import compare
from correction.algebra.truth import difference, holds
from correction.algebra.values import Point
from correction.checking.answers.forms import is_worked_out, size
from correction.checking.answers.outcome import Arrival, Outcome
from correction.checking.answers.rewriting import equals_subject
from correction.checking.answers.stated import asserted
from correction.checking.answers.values import scalars
from correction.checking.by_premises import REUSED
from correction.checking.calculations import is_antiderivative
from correction.checking.derivation import Derivation, Fact, Fault, Finding, carried
from correction.checking.following import belief
from correction.checking.meaning import is_opaque, meaning
from correction.checking.rounding import rounding_in
from correction.expressions.terms import pieces
from correction.expressions.tree import (
    Expr,
    Op,
    either,
    is_equation,
    is_numeral,
    neg,
    relate,
    symbol,
)
from correction.language.cues import RULES_OUT
from correction.reading.claim import Cue
from correction.reading.task import Goal
from correction.records.result import Basis, Verdict

SEPARATE = Finding(Verdict.UNCHECKED, reason="It may be a separate calculation.")
FAILED_TEST = Finding(Verdict.UNCHECKED, reason="It tests a value, which is then rejected.")
LONG_ARGUMENT = 15
"""Past this many claims, an argument is likely to have cases or parts that reuse their letters."""


def with_ending_judged(derivation: Derivation, outcome: Outcome) -> Derivation:
    """The derivation with the step blamed that explains a bad outcome."""
    if outcome.arrival is Arrival.REACHED:
        derivation = _without_failed_tests(derivation)
    rambling = outcome.arrival is Arrival.UNKNOWN and len(derivation.facts) > LONG_ARGUMENT
    reached = outcome.arrival is Arrival.REACHED and derivation.task.goal is Goal.OPEN
    if reached or (rambling and not derivation.task.is_formal):
        return _with_benefit_of_the_doubt(derivation)
    if outcome.arrival is Arrival.REACHED and derivation.task.goal is Goal.REWRITE:
        return _as_separate_sums(derivation)
    with suppress(NoValueError):
        if blamed := _blame(derivation, outcome):
            return blaming(derivation, *blamed)
    return derivation


def _without_failed_tests(derivation: Derivation) -> Derivation:
    """A root that is put in and then rejected makes a line that is false on purpose."""

    def is_rejected(fact: Fact) -> bool:
        after = " ".join(line.text for line in derivation.lines[fact.step : fact.step + 2])
        return bool(RULES_OUT.search(after) or re.search(r"≠|\\ne|!=|false", after))

    mistakes = derivation.mistakes
    if not mistakes or not all(not f.expr.symbols and is_rejected(f) for f in mistakes):
        return derivation
    facts = (replace(f, finding=FAILED_TEST) if f.tainted else f for f in derivation.facts)
    return replace(derivation, facts=tuple(facts))


def _with_benefit_of_the_doubt(derivation: Derivation) -> Derivation:
    """Beside a right answer, a clash with a distant line more likely means a reused letter."""
    facts = list(derivation.facts)
    for n, fact in enumerate(facts):
        link = fact.finding.link
        before = next((other.condition for other in reversed(facts[:n]) if other.condition), None)
        adjacent = link and before and len(link.symbols) == 1 and link.symbols == before.symbols
        adjacent = adjacent and before and before.args[0].op is not Op.SYMBOL
        doubted = any(facts[premise].finding is REUSED for premise in fact.finding.premises)
        if (link and link.symbols and not adjacent) or (
            doubted and fact.finding.verdict is Verdict.CARRIED
        ):
            facts[n] = replace(fact, finding=REUSED)
    return replace(derivation, facts=tuple(facts))


def _as_separate_sums(derivation: Derivation) -> Derivation:
    """On the way to a right answer, 17 × 20 under 17 × 23 was a part of it, and no copy."""
    mistakes = derivation.mistakes
    if not all(f.continues and not f.claim.opening and not f.expr.symbols for f in mistakes):
        return derivation
    facts = (replace(f, finding=SEPARATE) if f.tainted else f for f in derivation.facts)
    return replace(derivation, facts=tuple(facts)) if mistakes else derivation


def _wrong(
    fault: Fault,
    link: Expr | None = None,
    witness: Point | None = None,
    basis: Basis = Basis.PROVED,
) -> Finding:
    return Finding(Verdict.WRONG, fault=fault, link=link, witness=witness, basis=basis)


def _blame(derivation: Derivation, outcome: Outcome) -> tuple[Fact, Finding] | None:
    goal, last = derivation.task.goal, outcome.fact
    if derivation.mistakes:
        return _lost_in_carried_work(derivation)
    if last is None or last.tainted:
        return None
    match outcome.arrival:
        case Arrival.WRONG_FORM:
            return last, _wrong(Fault.WRONG_FORM)
        case Arrival.WRONG_UNIT:
            return last, _wrong(Fault.WRONG_UNIT)
        case Arrival.UNFINISHED if goal is Goal.SOLVE and _says_nothing(last):
            return last, _wrong(Fault.GAINS, link=last.expr)
        case Arrival.UNFINISHED if goal is Goal.SOLVE and _is_only_case(derivation, last):
            return _in_solving(derivation, outcome, last)
        case Arrival.MISSED if outcome.answer and outcome.answer.text in dict(
            derivation.task.options
        ):
            return None
        case Arrival.MISSED if goal is Goal.SOLVE:
            return _in_solving(derivation, outcome, last)
        case Arrival.MISSED if goal is Goal.REWRITE:
            return _in_rewriting(derivation, last)
    return None


def _says_nothing(fact: Fact) -> bool:
    """1 = 1, where an equation with an unknown should be."""
    plain = fact.expr.op is Op.CHAIN and not fact.claim.cues & ~Cue.IN_MATHS
    return (
        plain and all(map(is_numeral, fact.expr.args)) and fact.start.fresh() == fact.result.fresh()
    )


def _is_only_case(derivation: Derivation, last: Fact) -> bool:
    """Whether the work ends in one case of an equation, with no sign that there are others."""
    task = derivation.task
    if not (last.condition and last.finding.partial) or last.claim.cues & ~Cue.IN_MATHS:
        return False
    equations = all(map(is_equation, (last.condition, *task.givens)))
    others = [fact for fact in derivation.facts if fact.finding.partial and fact is not last]
    return equations and len(task.unknowns) == 1 and not others


def _lost_in_carried_work(derivation: Derivation) -> tuple[Fact, Finding] | None:
    """A root of the student's own wrong equation that they lose is a second mistake."""
    task = derivation.task
    if task.goal is not Goal.SOLVE or task.domain or len(task.givens) != 1:
        return None
    name, *others = task.givens[0].symbols
    if (
        others
        or not is_equation(task.givens[0])
        or degree(difference(task.givens[0]), name) is None
    ):
        return None
    steps = [
        (fact, believed)
        for fact in derivation.facts
        if fact.tainted and (believed := belief(derivation, fact)) and believed.symbols == {name}
    ]
    for n, ((_, premise), (fact, line)) in enumerate(pairwise(steps), 1):
        if fact.finding.verdict is Verdict.CARRIED and not fact.claim.cues & ~Cue.IN_MATHS:
            found = compare([premise], line)
            for point in found.lost if found.shared else ():
                if not any(holds(later, point) for _, later in steps[n:]):
                    return fact, _wrong(Fault.LOSES, line, point)
    return None


def _in_solving(
    derivation: Derivation, outcome: Outcome, last: Fact
) -> tuple[Fact, Finding] | None:
    final = last.condition
    if final is None and outcome.answer and len(derivation.task.unknowns) == 1:
        final = either(
            [relate(symbol(*derivation.task.unknowns), value) for value in scalars(outcome.answer)]
        )
    if final is None:
        return last, _wrong(Fault.MISSTATED)
    found = compare(derivation.known, final, rounding_in(derivation, final, last.claim.cues))
    if last.is_mention and not found.shared:
        return last, _wrong(Fault.MISSTATED)
    steps = _comparable(derivation, final)
    if found.lost and (found.shared or not is_equation(final)):
        point = found.lost[0]
        # The root is lost at the first step after the last one that still had it.
        kept = max((fact.step for fact, condition in steps if holds(condition, point)), default=-1)
        cases = (
            (f, c) for f, c in steps if f.step >= kept and f.finding.partial and not holds(c, point)
        )
        fact, condition = next(cases, (last, final))
        return fact, _wrong(Fault.LOSES, condition, point)
    alike = ((f, c) for f, c in steps if not is_equation(c) and compare([c], final).equivalent)
    fact, condition = next(alike, (last, final))
    return fact, _wrong(Fault.GAINS, condition, next(iter(found.gained), None))


def _comparable(derivation: Derivation, final: Expr) -> list[tuple[Fact, Expr]]:
    """The steps on the way to the answer, without remarks, suppositions and critical values."""
    return [
        (fact, condition)
        for fact in asserted(derivation)
        if (condition := fact.condition)
        and condition.symbols == final.symbols
        and is_equation(condition) == is_equation(final)
        and "≠" not in condition.text
        and Cue.SUPPOSED not in fact.claim.cues
    ]


def _in_rewriting(derivation: Derivation, last: Fact) -> tuple[Fact, Finding] | None:
    """Blame the first calculation on the way to the answer that the problem never called for."""
    subject, facts = derivation.task.subject, derivation.facts
    assert subject
    for earlier in reversed(facts[: facts.index(last)]):
        last = earlier if last.continues and earlier.result is last.start else last
    before = facts[: facts.index(last)]
    if last.is_mention and is_numeral(last.expr):
        return _in_closing_number(derivation, before, last)
    parts = pieces(meaning(derivation, subject))
    for fact in (*before, last):
        start = _first_value(derivation, fact)
        if fact is last:
            if start is None or _is_only_a_part(derivation, start):
                return None
            basis = Basis.LIKELY if before else Basis.PROVED
            return fact, _wrong(Fault.UNGROUNDED, relate(subject, start), basis=basis)
        calculates = start and not (fact.continues or fact.is_mention or start.symbols)
        if start and calculates and not _is_grounded(start, parts) and _feeds(facts, fact, last):
            return fact, _wrong(Fault.UNGROUNDED, relate(subject, start), basis=Basis.LIKELY)
        parts += pieces(fact.expr)
    return None


def _in_closing_number(
    derivation: Derivation, before: tuple[Fact, ...], last: Fact
) -> tuple[Fact, Finding] | None:
    """A number on its own repeats an earlier result, or is one more step from a sound line."""
    if repeated := [fact for fact in before if same(fact.result, last.expr)]:
        return _in_rewriting(derivation, repeated[-1])
    results = [fact.result for fact in before if not is_opaque(fact.result)]
    sound = [result for result in results if equals_subject(derivation, result)]
    if sound and not is_worked_out(sound[-1]):
        return last, _wrong(Fault.UNGROUNDED, relate(sound[-1], last.expr))
    return (last, _wrong(Fault.MISSTATED)) if sound or not before else None


def _first_value(derivation: Derivation, fact: Fact) -> Expr | None:
    """The first side that is written in the problem's own letters, and so is no label."""
    assert derivation.task.subject
    letters = derivation.task.subject.symbols | set("Cc" if is_antiderivative(derivation) else "")
    sides = fact.expr.args if fact.expr.op is Op.CHAIN else (fact.expr,)
    return next((side for side in sides if not is_opaque(side) and side.symbols <= letters), None)


def _is_grounded(start: Expr, parts: list[Expr]) -> bool:
    return is_numeral(start) or any(same(start, p) or same(neg(start), p) for p in parts)


def _is_only_a_part(derivation: Derivation, start: Expr) -> bool:
    """Whether a line works out a part of the problem. 0 + 4 is not the 4 of 7⁰ + 4."""
    subject = derivation.task.subject
    assert subject
    if equals_subject(derivation, start):
        return False
    parts = (part for part in pieces(subject) if same(start, part))
    return any(size(start) <= size(part) or (part.args and not is_numeral(part)) for part in parts)


def _feeds(facts: tuple[Fact, ...], fact: Fact, last: Fact) -> bool:
    index = facts.index(fact)
    return any(
        n == index or _feeds(facts, fact, facts[n]) for n in last.finding.premises if n >= index
    )


def blaming(derivation: Derivation, blamed: Fact, finding: Finding) -> Derivation:
    """Mark the fact wrong, and what was built on it carried."""
    facts = list(derivation.facts)
    start = facts.index(blamed)
    facts[start] = replace(blamed, finding=finding)
    for n in range(start + 1, len(facts)):
        fact = facts[n]
        continues = fact.continues and facts[n - 1].tainted
        uses = fact.finding.fault is Fault.CONTRADICTS and any(
            s.fact == start for s in fact.sources
        )
        if uses or (
            not fact.tainted
            and (
                fact.finding.partial
                or continues
                or any(facts[p].tainted for p in fact.finding.premises)
            )
        ):
            facts[n] = replace(fact, finding=carried(fact.finding.premises or (start,)))
    return replace(derivation, facts=tuple(facts))
