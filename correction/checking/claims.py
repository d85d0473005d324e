"""Add one line to a derivation, judging each of its claims."""

from __future__ import annotations

from dataclasses import replace

from correction.algebra.sampling import same
from correction.checking.calculations import Calculations, check_calculations
from correction.checking.conditions import UNDECIDED, judge_condition, judge_false
from correction.checking.continuation import continued
from correction.checking.derivation import Derivation, Fact, Finding
from correction.checking.meaning import meaning
from correction.checking.origins import sources, tainted_inputs
from correction.expressions.tree import (
    Expr,
    Op,
    both,
    either,
    is_equation,
    is_statement,
    numbers,
)
from correction.reading.claim import Claim, Cue, Line
from correction.reading.lines import readings
from correction.records.budget import spend
from correction.records.result import Verdict

MENTIONED = Finding(Verdict.UNCHECKED, reason="It has no calculation to check.")


def add_step(derivation: Derivation, text: str) -> Derivation:
    """Of an ambiguous line's readings, the one that does the student most credit wins."""
    options = []
    for line in readings(text, derivation.task.dialect):
        options.append(add_line(derivation, line))
        if _faults(options[-1]) == (0, 0):
            break
    # A reading that merely hides a claim from the checks is no credit to anyone.
    usual = options[0]
    fair = [
        o for o in options if _faults(o)[1] <= _faults(usual)[1] and _checked(o) >= _checked(usual)
    ]
    return min(fair, key=_faults)


def _latest(derivation: Derivation) -> list[Fact]:
    return derivation.facts_of(len(derivation.lines) - 1)


def _checked(derivation: Derivation) -> bool:
    return any(fact.finding.verdict is not Verdict.UNCHECKED for fact in _latest(derivation))


def _faults(derivation: Derivation) -> tuple[int, int]:
    wrong = sum(fact.finding.verdict is Verdict.WRONG for fact in _latest(derivation))
    return wrong, derivation.lines[-1].unread


def add_line(derivation: Derivation, line: Line) -> Derivation:
    for claim in line.claims:
        derivation = add_claim(derivation, claim, alone=line.is_one_claim)
    return replace(derivation, lines=(*derivation.lines, line))


def add_claim(derivation: Derivation, claim: Claim, *, alone: bool) -> Derivation:
    expr = continued(derivation, claim, alone=alone)
    spend(expr.size)
    fact = Fact(len(derivation.lines), claim, expr, MENTIONED)
    if is_statement(expr):
        derivation, fact = _judge_statement(derivation, fact)
    fact = _with_inputs(derivation, fact)
    return replace(derivation, facts=(*derivation.facts, fact))


def _with_inputs(derivation: Derivation, fact: Fact) -> Fact:
    """Sound working on a wrong value is carried."""
    sides = fact.expr.args if fact.expr.op is Op.CHAIN else (fact.expr,)
    start = next((side for side in sides if numbers(side)), fact.start)
    found = sources(derivation, start)
    fact = replace(fact, sources=found)
    finding = fact.finding
    if fact.tainted or (finding.verdict is Verdict.RIGHT and fact.condition):
        return fact
    used = tainted_inputs(derivation, start, found)
    if fact.continues and fact.start.op is not Op.TUPLE:
        last = max(
            (n for n, f in enumerate(derivation.facts) if Cue.ASIDE not in f.claim.cues),
            default=None,
        )
        used = (last,) if last is not None and derivation.facts[last].tainted else ()
    if used and finding is not UNDECIDED:
        return replace(fact, finding=Finding(Verdict.CARRIED, used))
    premises = tuple(source.fact for source in found if source.fact is not None)
    if fact.is_mention and _restates(derivation, fact.expr):
        return replace(fact, finding=Finding(Verdict.RIGHT, premises))
    return replace(fact, finding=replace(finding, premises=finding.premises or premises))


def _restates(derivation: Derivation, value: Expr) -> bool:
    subject = derivation.task.subject
    results = [fact.result for fact in derivation.facts if fact.finding.verdict is Verdict.RIGHT]
    if subject and not is_statement(subject):
        results.append(meaning(derivation, subject))
    return value.op is not Op.SYMBOL and any(same(value, result) for result in results)


def _calculate(
    derivation: Derivation, statement: Expr, cues: Cue
) -> tuple[list[Calculations], Expr | None]:
    """Check the sums in each chain, and put together what is left to say about the unknowns."""
    if statement.op is Op.CHAIN:
        found = check_calculations(derivation, statement, cues)
        whole = len(found.conditions) == len(statement.text) and not is_equation(statement)
        return [found], statement if whole else both(found.conditions) if found.conditions else None
    checked = [_calculate(derivation, part, cues) for part in statement.args]
    conditions = [condition for _, condition in checked if condition]
    calculations = [found for part, _ in checked for found in part]
    if not conditions or (statement.op is Op.OR and len(conditions) < len(checked)):
        return calculations, None
    return calculations, (either if statement.op is Op.OR else both)(conditions)


def _judge_statement(derivation: Derivation, fact: Fact) -> tuple[Derivation, Fact]:
    cues = fact.claim.cues
    statement = meaning(derivation, fact.expr)
    calculations, condition = _calculate(derivation, statement, cues)
    rounded = derivation.rounded.union(*(found.rounded for found in calculations))
    derivation = replace(derivation, rounded=rounded)
    findings: list[Finding] = []
    in_order = condition and condition.op is Op.AND and statement.op is Op.CHAIN
    for part in condition.args if condition and in_order else filter(None, [condition]):
        derivation, finding = judge_condition(derivation, fact, part)
        findings.append(finding)
    for found in calculations:
        if (found.false and statement.op is not Op.OR) or (found.false and condition):
            findings.append(judge_false(derivation, fact, found.false))
        elif found.undecided:
            findings.append(UNDECIDED)
        elif found.verified:
            findings.append(Finding(Verdict.RIGHT))
    order = (Verdict.WRONG, Verdict.CARRIED, Verdict.RIGHT, Verdict.UNCHECKED)
    finding = min(findings, key=lambda f: order.index(f.verdict), default=MENTIONED)
    if UNDECIDED in findings and finding.verdict is Verdict.RIGHT:
        finding = UNDECIDED
    return derivation, replace(fact, finding=finding, condition=condition)
