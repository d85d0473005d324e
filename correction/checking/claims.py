"""Add one line to a derivation, judging each of its claims."""

from __future__ import annotations

from dataclasses import replace

from correction.algebra.bounds import NoValueError
from correction.algebra.sampling import identical, same
from correction.algebra.solutions import solve
from correction.algebra.truth import Rounding
from correction.checking.calculations import Calculations, check_calculations
from correction.checking.following import premises_for
from correction.checking.formal import judge_formal
from correction.checking.informal import REUSED, SET_UP, is_curve, is_reuse, judge_informal
from correction.checking.meaning import meaning
from correction.checking.origins import sources, tainted_inputs
from correction.checking.rounding import rounding_in
from correction.derivation.claim import Claim, Cue, Line
from correction.derivation.expr import Expr, Op, both, either, is_equation, is_numeral, is_statement, numbers
from correction.derivation.graph import Derivation, Fact, Fault, Finding
from correction.derivation.task import Goal
from correction.derivation.terms import pieces
from correction.reading.lines import readings
from correction.result import Basis, Verdict

UNDECIDED = Finding(Verdict.UNCHECKED, reason="It is too large to work out, or of a kind that is not checked.")
MENTIONED = Finding(Verdict.UNCHECKED, reason="It has no calculation to check.")
SUPPOSITION = Finding(Verdict.UNCHECKED, reason="It tries a value or a case.", partial=True)
DEFINITION = Finding(Verdict.RIGHT)


def add_step(derivation: Derivation, text: str) -> Derivation:
    """Of an ambiguous line's readings, the one that does the student most credit wins."""
    options = []
    for line in readings(text, derivation.task.dialect):
        options.append(add_line(derivation, line))
        if _faults(options[-1]) == (0, 0):
            break
    # A reading that merely hides a claim from the checks is no credit to anyone.
    usual = options[0]
    fair = [o for o in options if _faults(o)[1] <= _faults(usual)[1] and _checked(o) >= _checked(usual)]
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
        derivation = add_claim(derivation, claim, alone=len(line.claims) == 1 and not line.unread)
    return replace(derivation, lines=(*derivation.lines, line))


def previous_side(derivation: Derivation) -> Expr | None:
    """What a line that begins with = goes on from."""
    step = len(derivation.lines)
    if derivation.lines and derivation.lines[-1].unread:
        return None
    facts = [fact for fact in derivation.facts if Cue.ASIDE not in fact.claim.cues]
    if not facts:
        return derivation.task.subject if derivation.task.goal is Goal.REWRITE else None
    last = facts[-1]
    if last.step < step - 1 or (last.is_mention and Cue.IN_PROSE in last.claim.cues and is_numeral(last.expr)):
        return None
    return None if is_statement(last.result) else last.result


def _is_next_form(derivation: Derivation, claim: Claim, before: Expr) -> bool:
    """Whether an expression on a line of its own is the one before it, rewritten."""
    task, expr = derivation.task, claim.expr
    if task.goal is not Goal.REWRITE or not task.subject or claim.cues & (Cue.IN_PROSE | Cue.ASIDE):
        return False
    if claim.lead.strip("$ \\([") or task.givens or task.subject.op is Op.CALL:
        return False
    last = derivation.facts[-1] if derivation.facts else None
    whole = last is None or last.claim.opening != "" or same(last.start, task.subject) or last.start is not last.claim.expr and last.claim.expr.op is not Op.CHAIN
    if not whole or (last and not last.tainted and not same(before, task.subject)):
        return False
    if any(same(expr, part) for part in pieces(before) if not same(part, before)):
        return False
    return expr.symbols == before.symbols and 2 * len(numbers(expr)) >= len(numbers(before)) and not is_numeral(expr)


def continued(derivation: Derivation, claim: Claim, *, alone: bool) -> Expr:
    expr, sign = claim.expr, claim.opening
    before = previous_side(derivation)
    if before and not sign and alone and not is_statement(expr) and _is_next_form(derivation, claim, before):
        sign = "="
    if not (before and sign) or expr.op in (Op.AND, Op.OR):
        return expr
    sides, signs = (expr.args, expr.text) if expr.op is Op.CHAIN else ((expr,), "")
    return Expr(Op.CHAIN, (before, *sides), sign + signs)


def add_claim(derivation: Derivation, claim: Claim, *, alone: bool) -> Derivation:
    expr = continued(derivation, claim, alone=alone)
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
    if fact.expr is not fact.claim.expr:
        last = max((n for n, f in enumerate(derivation.facts) if Cue.ASIDE not in f.claim.cues), default=None)
        used = (last,) if last is not None and derivation.facts[last].tainted else ()
    if used and finding is not UNDECIDED:
        return replace(fact, finding=Finding(Verdict.CARRIED, used))
    if fact.is_mention and _restates(derivation, fact.expr):
        return replace(fact, finding=Finding(Verdict.RIGHT))
    premises = tuple(source.fact for source in found if source.fact is not None)
    return replace(fact, finding=replace(finding, premises=finding.premises or premises))


def _restates(derivation: Derivation, value: Expr) -> bool:
    subject = derivation.task.subject
    results = [fact.result for fact in derivation.facts if fact.finding.verdict is Verdict.RIGHT]
    if subject and not is_statement(subject):
        results.append(meaning(derivation, subject))
    return value.op is not Op.SYMBOL and any(same(value, result) for result in results)


def _calculate(derivation: Derivation, statement: Expr, cues: Cue) -> tuple[list[Calculations], Expr | None]:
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
        derivation, finding = _judge_condition(derivation, fact, part)
        findings.append(finding)
    for found in calculations:
        if found.false and statement.op is not Op.OR or found.false and condition:
            findings.append(_judge_false(derivation, fact, found.false))
        elif found.undecided:
            findings.append(UNDECIDED)
        elif found.verified:
            findings.append(Finding(Verdict.RIGHT))
    order = (Verdict.WRONG, Verdict.CARRIED, Verdict.RIGHT, Verdict.UNCHECKED)
    finding = min(findings, key=lambda f: order.index(f.verdict), default=MENTIONED)
    if UNDECIDED in findings and finding.verdict is Verdict.RIGHT:
        finding = UNDECIDED
    return derivation, replace(fact, finding=finding, condition=condition)


def _judge_false(derivation: Derivation, fact: Fact, link: Expr) -> Finding:
    """A link with no unknowns in it is false. That is a mistake unless it is a conclusion."""
    wrong = Finding(Verdict.WRONG, fault=Fault.UNEQUAL, link=link)
    first = meaning(derivation, fact.start)
    if link.args[0] != first:
        return wrong
    if (premises := premises_for(derivation, fact.expr, link, Rounding())) is not None:
        return _following(derivation, premises)
    task = derivation.task
    if task.goal is Goal.SOLVE and len(fact.expr.args) == 2:
        try:
            if not solve(task.givens).points:
                return Finding(Verdict.RIGHT)
        except NoValueError:
            return UNDECIDED if not all(map(is_equation, task.givens)) else wrong
    return wrong


def _following(derivation: Derivation, premises: tuple[int, ...]) -> Finding:
    if any(derivation.facts[n].tainted for n in premises):
        return Finding(Verdict.CARRIED, premises)
    return Finding(Verdict.RIGHT, premises, partial=True)


def _judge_condition(derivation: Derivation, fact: Fact, condition: Expr) -> tuple[Derivation, Finding]:
    task, cues = derivation.task, fact.claim.cues
    rounding = rounding_in(derivation, condition, cues)
    known = frozenset[str]().union(*(part.symbols for part in derivation.known))
    if task.is_formal:
        known = known.union(*(definition.symbols for definition in task.definitions))
    if task.subject:
        known |= meaning(derivation, task.subject).symbols
    new = condition.symbols - known
    strict = task.is_formal or (task.goal is Goal.PROVE and not new and _is_identity_task(derivation))
    try:
        if strict and new:
            finding = DEFINITION if len(new) == 1 and _defines(condition, new) else SET_UP
            return _assume(derivation, condition) if len(new) == 1 else derivation, finding
        if strict:
            finding = judge_formal(derivation, condition, rounding)
            own = task.goal is not Goal.SOLVE or not condition.symbols & task.unknowns
            if finding.fault and own and not task.givens and is_reuse(derivation, condition, cues) and is_numeral(condition.args[-1]):
                finding = REUSED
        else:
            finding = judge_informal(derivation, condition, cues, rounding)
    except NoValueError:
        return derivation, UNDECIDED
    if finding.verdict is Verdict.RIGHT and rounding.margins and not _is_exact(derivation, condition):
        derivation = replace(derivation, rounded=derivation.rounded | {text for text, _ in rounding.margins})
    if finding.verdict is Verdict.WRONG or finding is REUSED:
        if (premises := premises_for(derivation, fact.expr, condition, rounding)) is not None:
            return derivation, _following(derivation, premises)
        if cues & (Cue.SUPPOSED | Cue.DENIED | Cue.CUT_BEFORE | Cue.CUT_AFTER | Cue.ASIDE):
            finding = SUPPOSITION if strict else REUSED
    if finding is REUSED:
        kept = tuple(part for part in derivation.assumptions if not part.symbols & condition.symbols)
        return _assume(replace(derivation, assumptions=kept), condition), replace(finding, partial=True)
    if finding is SET_UP and not is_curve(derivation, condition):
        return _assume(derivation, condition), finding
    return derivation, finding


def _is_exact(derivation: Derivation, condition: Expr) -> bool:
    from correction.algebra.solutions import compare

    try:
        return bool(compare(derivation.known, condition).shared)
    except NoValueError:
        return False


def _is_identity_task(derivation: Derivation) -> bool:
    goal = derivation.task.subject
    return bool(goal and goal.op is Op.CHAIN and is_equation(goal) and identical(goal.args[0], goal.args[-1]))


def _defines(condition: Expr, new: frozenset[str]) -> bool:
    """u = x², which cannot be wrong, as opposed to a = 2, which was read off from somewhere."""
    first, last = condition.args[0], condition.args[-1]
    return condition.text == "=" and first.symbols == new and first.op is Op.SYMBOL and bool(last.symbols)


def _assume(derivation: Derivation, condition: Expr) -> Derivation:
    """Hold later claims to this one, unless it could not be true anyway."""
    try:
        related = tuple(part for part in derivation.known if part.symbols & condition.symbols)
        if not solve((*related, condition)).points:
            return derivation
    except NoValueError:
        return derivation
    return replace(derivation, assumptions=(*derivation.assumptions, condition))
