"""The checker. It asks three things of every claim, in every kind of problem.

Is it true in itself? Does it follow from earlier lines? Is it true of the problem?
"""

from __future__ import annotations

from dataclasses import replace

from correction.algebra.sampling import same
from correction.checking.by_domains import by_domains
from correction.checking.by_world import has_value
from correction.checking.calculations import Calculations, check_calculations
from correction.checking.conditions import UNDECIDED, judge_condition, judge_false
from correction.checking.continuation import continued
from correction.checking.derivation import (
    Derivation,
    Fact,
    Fault,
    Finding,
    Inference,
    Rule,
    carried,
    right,
)
from correction.checking.labels import false_share, is_share
from correction.checking.meaning import meaning
from correction.checking.origins import sources, tainted_inputs
from correction.expressions.tree import (
    Expr,
    Op,
    both,
    div,
    either,
    is_equation,
    is_numeral,
    is_statement,
    numbers,
)
from correction.reading.claim import Claim, Cue, Line
from correction.records.budget import spend
from correction.records.result import Basis, Verdict

WITHDRAWN = Finding(Verdict.UNCHECKED, reason="It is a false start, which the student took back.")
MENTIONED = Finding(Verdict.UNCHECKED, reason="It has no calculation to check.")


def add_line(derivation: Derivation, line: Line) -> Derivation:
    if line.takes_back:
        derivation = _without_false_start(derivation, line)
    for claim in line.claims:
        derivation = add_claim(derivation, claim, alone=line.is_one_claim)
    return replace(derivation, lines=(*derivation.lines, line))


def _without_false_start(derivation: Derivation, line: Line) -> Derivation:
    """With no claim of its own, the line takes back the one before, and whatever was wrong."""
    last = len(derivation.lines) - 1

    def withdrawn(fact: Fact) -> Fact:
        if fact.step < 0 or not (fact.tainted or (fact.step == last and not line.claims)):
            return fact
        claim = replace(fact.claim, cues=fact.claim.cues | Cue.ASIDE)
        expr = fact.expr if fact.continues else claim.expr
        return Fact(fact.step, claim, expr, WITHDRAWN)

    return replace(derivation, facts=tuple(map(withdrawn, derivation.facts)), assumptions=())


def add_claim(derivation: Derivation, claim: Claim, *, alone: bool) -> Derivation:
    expr = continued(derivation, claim, alone=alone)
    spend(expr.size)
    fact = Fact(len(derivation.lines), claim, expr, MENTIONED)
    if is_statement(expr):
        before = derivation
        derivation, fact = _judge_statement(derivation, fact)
        if finding := by_domains(before, fact):
            fact = replace(fact, finding=finding)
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
        return replace(fact, finding=carried(used))
    premises = tuple(source.fact for source in found if source.fact is not None)
    if finding is MENTIONED:
        finding = _of_a_bare_value(derivation, fact) or finding
    return replace(fact, finding=finding.resting_on(finding.premises or premises))


def _of_a_bare_value(derivation: Derivation, fact: Fact) -> Finding | None:
    """A value with no sum beside it, named or not."""
    value = fact.result
    if is_statement(value) or not (fact.is_mention or is_equation(fact.expr)):
        return None
    if _restates(derivation, value):
        return right(Rule.RESTATEMENT)
    if not fact.is_mention and is_numeral(fact.start) and (found := _scaling(derivation, fact)):
        return found
    remark = fact.claim.cues & (Cue.ASIDE | Cue.OPERAND) or value.op is Op.SYMBOL
    return right(Rule.WORLD) if not remark and has_value(derivation.task.world, value) else None


def _scaling(derivation: Derivation, fact: Fact) -> Finding | None:
    """10% = 24 is a share of some amount, and 30% = 72 keeps its ratio."""
    if is_share(derivation, fact.start, fact.result) and fact.start.core.op is not Op.NUMBER:
        return right(Rule.PROPORTION)
    for n, other in reversed(list(enumerate(derivation.facts))):
        pair = not other.is_mention and is_numeral(other.start) and is_numeral(other.result)
        if (
            pair
            and not same(other.start, other.result)
            and same(div(other.result, other.start), div(fact.result, fact.start))
        ):
            return right(Rule.PROPORTION, (n,))
    if link := false_share(derivation, fact):
        return Finding(Verdict.WRONG, fault=Fault.UNEQUAL, link=link, basis=Basis.LIKELY)
    return None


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
            findings.append(right(Rule.CALCULATION))
    order = (Verdict.WRONG, Verdict.CARRIED, Verdict.RIGHT, Verdict.UNCHECKED)
    finding = min(findings, key=lambda f: order.index(f.verdict), default=MENTIONED)
    if UNDECIDED in findings and finding.verdict is Verdict.RIGHT:
        finding = UNDECIDED
    elif finding.verdict is Verdict.RIGHT and any(f.verdict is Verdict.UNCHECKED for f in findings):
        finding = replace(finding, inference=Inference(Rule.CALCULATION, finding.premises))
    return derivation, replace(fact, finding=finding, condition=condition)
