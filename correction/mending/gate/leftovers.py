"""Does anything survive that came of the mistake?"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence

from correction.algebra.floats import estimate
from correction.checking.answers.values import scalars
from correction.checking.by_world import has_value, is_given
from correction.checking.derivation import Derivation, Fact
from correction.checking.meaning import is_label
from correction.expressions.tree import ZERO, Expr, Op, is_equation, is_statement
from correction.language.demands import asks_for_rounding
from correction.mending.gate.rereading import Reread, is_a_result, words_of
from correction.mending.provenance import amounts_in, is_among, signed_values, values_in
from correction.mending.replay.amounts import is_amount, regrouped
from correction.mending.replay.relations import is_outgrown
from correction.reading.digits import digits_in
from correction.records.result import Change, Verdict


def left_over(read: Reread) -> set[int]:
    return {*_dead_ends(read), *_outgrown_formulas(read)}


def kept_in_vain(read: Reread) -> set[int]:
    return left_over(read) & {x.source for x in read.lines if x.change is Change.KEPT}


def _dead_ends(read: Reread) -> Iterator[int]:
    """The student's steps with a result that no right solution has, and nothing now uses."""
    facts, task = read.derivation.facts, read.original.task
    for n, fact in enumerate(facts):
        source = read.lines[fact.step].source
        if source is None or not is_a_result(fact) or fact is read.ending.outcome.fact:
            continue
        is_worked = fact.step > read.first_change and not (fact.is_mention or is_label(fact.start))
        is_quoted = is_given(task, estimate(fact.result)) and not is_worked
        if has_value(task.world, fact.result) or is_quoted:
            continue
        is_a_sum = is_equation(fact.expr) and len(read.derivation.facts_of(fact.step)) == 1
        if (fact.step < read.first_change and not is_a_sum) or _is_used(fact, facts[n + 1 :]):
            continue
        old = [f for f in read.original.facts_of(source) if is_a_result(f)]
        was_used = any(
            _is_used(f, read.original.facts[read.original.facts.index(f) + 1 :]) for f in old
        )
        is_last = source == len(read.original.lines) - 1
        if was_used or is_last or read.lines[fact.step].change is not Change.KEPT:
            yield source


def _is_used(fact: Fact, later: Sequence[Fact]) -> bool:
    value = abs(estimate(fact.result))
    if fact.continues and any(
        is_among(x, [1 / (value or 1)]) for f in later[:1] for x in amounts_in(f.expr)
    ):
        return True
    if any(
        other.continues or (fact.start.symbols & other.expr.symbols and other.start != fact.start)
        for other in later[:1]
    ):
        return True
    written = (amount for other in later for amount in amounts_in(other.claim.expr))
    parts = (x for other in later for x in values_in(other.start))
    sums = [value + estimate(x.result) for x in later if is_amount(x.start) and x.expr.args]
    return any(is_among(x, [value], loosely=True) or estimate(x) in sums for x in written) or any(
        math.isclose(x, value) for x in parts
    )


def _outgrown_formulas(read: Reread) -> Iterator[int]:
    """The steps with a formula that the student's numbers went into, and ours do not."""
    for n, line, source in read.changed():
        ours, theirs = read.derivation.facts_of(n), read.original.facts_of(source)
        if line.change is not Change.FIXED or len(ours) != 1 or len(theirs) != 1:
            continue
        above = read.lines[n - 1] if n and read.lines[n - 1].change is Change.KEPT else None
        formulas = [(source, side) for side in ours[0].claim.expr.args[1:2]]
        if above and above.source is not None:
            formulas += (
                (above.source, x.result)
                for x in read.derivation.facts_of(n - 1)[-1:]
                if x.finding.verdict is not Verdict.RIGHT and is_label(x.start)
            )
        for step, formula in formulas:
            if is_outgrown(read.original.task.world, formula, _sum_in(theirs[0]), _sum_in(ours[0])):
                yield step


def _sum_in(fact: Fact) -> Expr:
    claim = regrouped(fact.claim.expr)
    return next((x for x in claim.args if is_statement(claim) and not x.symbols), claim)


def says_a_void_value(read: Reread) -> bool:
    """A line still has a result that the mistake led to, where no check reads it."""
    task = read.original.task
    old = (f.result for f in read.original.facts if f.step >= read.first_change)
    new = {x for fact in read.derivation.facts for x in signed_values(fact.result)}
    void = {estimate(x) for x in old if is_amount(x)} - new - task.world.results
    telling = {x for x in void if x * 10 % 1 and not is_given(task, x)}
    for n, line in enumerate(read.lines[read.first_change :], read.first_change):
        words = re.sub(r"\d ?(?:s\.?f|d\.?p)", "", words_of(read.derivation, n))
        said = set(map(float, digits_in(words))) if n == len(read.lines) - 1 else set()
        if line.source is not None and (
            said & void or telling & set(map(float, digits_in(line.text)))
        ):
            return True
    return False


def ends_in_the_middle(read: Reread) -> bool:
    """The line that gave the student's answer is gone, and nothing has taken its place."""
    last = max((fact.step for fact in read.original.facts if not fact.is_mention), default=0)
    source, is_kept = read.lines[-1].source, read.lines[-1].change is Change.KEPT
    return is_kept and source is not None and source < last and any(read.changed())


def ends_on_another_value(read: Reread) -> bool:
    """The answer is on an earlier line, and the student's last now gives something else."""
    facts, answer = read.derivation.facts_of(len(read.lines) - 1), read.ending.outcome.answer
    is_bare = len(facts) == 1 and facts[0].is_mention and is_amount(facts[0].result)
    if not (answer and is_bare and is_amount(answer)) or read.lines[-1].source is None:
        return False
    return (
        not is_among(facts[0].result.core, [abs(estimate(answer))], loosely=True)
        and estimate(facts[0].result) > 0
    )


def uses_a_void_value(read: Reread) -> bool:
    """A result that the mistake led to is still calculated with, though no line now gives it."""
    task, seen = read.original.task, set[float]()
    for fact in read.derivation.facts:
        written, source = signed_values(fact.expr), read.lines[fact.step].source
        is_checked = fact.continues and fact.finding.verdict is Verdict.RIGHT
        if source is not None and fact.step > read.first_change and not is_checked:
            old = [f for f in read.original.facts if read.first_change <= f.step < source]
            void = {estimate(f.result) for f in old if is_a_result(f) and not f.is_mention}
            had = {x for f in read.original.facts_of(source) for x in signed_values(f.expr)}
            operands = written - {estimate(fact.result)} - seen - {0, 1, 2}
            if any(
                not (x > 0 and is_given(task, x))
                and x not in task.world.results
                and -x not in task.numbers
                for x in operands & void & had
            ):
                return True
        seen |= written | set(values_in(fact.expr))
    return False


def has_a_short_list(read: Reread) -> bool:
    """Solutions were lost on the way, and a line still lists too few to give the answer's."""
    keys = [
        len(scalars(key.expr))
        for key in read.original.task.keys[:1]
        if key.expr and len(key.expr.symbols) == 1
    ]
    for n, line in enumerate(read.lines[:-1]):
        first, *rest = [fact.expr for fact in read.derivation.facts_of(n)] or [ZERO]
        is_listed = all(map(is_amount, rest)) if rest else first.has(Op.LIST)
        is_a_list = is_equation(first) and first.symbols and is_listed
        count = len(scalars(first)) + len(rest)
        if is_a_list and line.source is not None and any(1 < count < most for most in keys):
            return True
    return False


def no_longer_repeats(read: Reread) -> bool:
    """The student's last line only repeated the one above it, and ours has moved on to the key."""
    task, source = read.original.task, read.lines[-1].source
    is_borne_out = task.has_worked_solution and source == read.blamed
    if not source or is_borne_out or asks_for_rounding(task.text):
        return False
    theirs, ours = (_closing_values(x) for x in (read.original, read.derivation))
    is_bare = all(fact.is_mention for fact in read.original.facts_of(source))
    return is_bare and len(set(theirs)) == 1 < len(set(ours)) == len(theirs) and ours[-1] % 1 == 0


def _closing_values(derivation: Derivation) -> list[float]:
    """What each of the last two lines ends with."""
    last = len(derivation.lines) - 1
    ends = (fact for n in (last - 1, last) for fact in derivation.facts_of(n)[-1:])
    return [abs(estimate(fact.result)) for fact in ends if is_amount(fact.result)]
