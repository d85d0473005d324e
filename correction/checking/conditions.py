"""Judge what a claim says about its letters.

Whatever the problem, the same things are asked. If the problem's own equations fix those letters,
does it hold at their solutions? Does it follow from the student's lines? Is it true in the world?
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from correction.algebra.bounds import NoValueError
from correction.algebra.sampling import identical
from correction.algebra.solutions import compare, solve
from correction.algebra.truth import Rounding
from correction.checking.by_premises import REUSED, SET_UP, is_curve, is_reuse, judge_by_premises
from correction.checking.by_solutions import judge_by_solutions
from correction.checking.by_world import by_name, in_the_world
from correction.checking.derivation import Derivation, Fact, Fault, Finding, Rule, carried, right
from correction.checking.following import belief, premises_for
from correction.checking.meaning import is_label, is_named_function, meaning
from correction.checking.rounding import rounding_in
from correction.expressions.tree import (
    Expr,
    Op,
    is_equation,
    is_numeral,
    symbols_in,
)
from correction.language.units import unit_named
from correction.reading.claim import Cue
from correction.reading.phrases import qualifies
from correction.reading.task import Goal
from correction.records.result import Verdict

UNDECIDED = Finding(
    Verdict.UNCHECKED, reason="It is too large to work out, or of a kind that is not checked."
)
SUPPOSITION = Finding(Verdict.UNCHECKED, reason="It tries a value or a case.", partial=True)
DEFINITION = right(Rule.DEFINITION)


def judge_false(derivation: Derivation, fact: Fact, link: Expr) -> Finding:
    """A link with no unknowns in it is false. That is a mistake unless it is a conclusion."""
    wrong = Finding(Verdict.WRONG, fault=Fault.UNEQUAL, link=link)
    first = meaning(derivation, fact.start)
    if link.args[0] != first:
        return wrong
    if (premises := premises_for(derivation, fact.expr, link, Rounding())) is not None:
        return _following(derivation, premises, link)
    task = derivation.task
    if task.goal is Goal.SOLVE and len(fact.expr.args) == 2:
        try:
            if not solve(task.givens).points:
                return right(Rule.SOLUTIONS)
        except NoValueError:
            return UNDECIDED if not all(map(is_equation, task.givens)) else wrong
    return wrong


def _following(derivation: Derivation, premises: tuple[int, ...], condition: Expr) -> Finding:
    facts = [derivation.facts[n] for n in premises]
    if not any(fact.tainted for fact in facts):
        return replace(right(Rule.CONSEQUENCE, premises), partial=True)
    solving = derivation.task.goal is Goal.SOLVE and len(derivation.task.unknowns) == 1
    one_case = solving and any(_is_case_of(derivation, fact, condition) for fact in facts)
    return replace(carried(premises), partial=one_case)


def _is_case_of(derivation: Derivation, premise: Fact, condition: Expr) -> bool:
    with suppress(NoValueError):
        if (believed := belief(derivation, premise)) and condition.symbols:
            return premise.finding.partial or bool(compare([believed], condition).lost)
    return False


def judge_condition(
    derivation: Derivation, fact: Fact, condition: Expr
) -> tuple[Derivation, Finding]:
    """Also gives the derivation with whatever later claims are now to be held to."""
    rounding = rounding_in(derivation, condition, fact.claim.cues)
    try:
        finding = _against_what_is_known(derivation, fact, condition, rounding)
    except NoValueError:
        finding = UNDECIDED
    held = finding.verdict is Verdict.RIGHT and finding is not DEFINITION
    if held and rounding.margins and not _is_exact(derivation, condition):
        rounded = derivation.rounded | {text for text, _ in rounding.margins}
        derivation = replace(derivation, rounded=rounded)
    if finding.verdict is Verdict.WRONG or finding is REUSED:
        if (premises := premises_for(derivation, fact.expr, condition, rounding)) is not None:
            return derivation, _following(derivation, premises, condition)
        fixed = _is_fixed_by_the_problem(derivation, condition)
        if _is_tentative(derivation, fact):
            finding = SUPPOSITION if fixed else REUSED
        elif not fixed and by_name(derivation.task.world, condition):
            finding = REUSED
    derivation = _holding_to(derivation, condition, finding)
    finding = replace(finding, partial=True) if finding is REUSED else finding
    undecided = finding.verdict is Verdict.UNCHECKED
    if undecided and (inference := in_the_world(derivation.task, condition)):
        finding = replace(finding, verdict=Verdict.RIGHT, inference=inference, reason=None)
    return derivation, finding


def _is_fixed_by_the_problem(derivation: Derivation, condition: Expr) -> bool:
    task = derivation.task
    known = task.goal is Goal.PROVE and condition.symbols <= _known_letters(derivation)
    return task.is_formal or (known and _is_identity_task(derivation))


def _against_what_is_known(
    derivation: Derivation, fact: Fact, condition: Expr, rounding: Rounding
) -> Finding:
    """Raises UndecidedError where the solutions cannot be found."""
    cues, new = fact.claim.cues, condition.symbols - _known_letters(derivation)
    fixed = _is_fixed_by_the_problem(derivation, condition)
    if fixed and not new:
        return _at_the_solutions(derivation, condition, cues, rounding)
    if _has_own_unit(condition):
        return UNDECIDED
    if fixed and len(new) == 1 and _defines(condition, new):
        return DEFINITION
    finding = SET_UP if fixed else judge_by_premises(derivation, condition, cues, rounding)
    if finding.verdict is not Verdict.RIGHT and _only_rewrites(derivation, fact, condition):
        return Finding(Verdict.WRONG, fault=Fault.UNEQUAL, link=condition)
    return finding


def _only_rewrites(derivation: Derivation, fact: Fact, link: Expr) -> bool:
    """Whether a link is meant as an identity: in y = A = B, or dy/dx = B, nothing is solved."""
    if link.op is not Op.CHAIN or link.text != "=" or fact.expr.op is not Op.CHAIN:
        return False
    before, after = link.args
    if not before.symbols or before.symbols != after.symbols or not (before.args and after.args):
        return False
    name = fact.start
    spelled_out = name.op in (Op.SYMBOL, Op.CALL) and meaning(derivation, name) == before != name
    defined_too = any(map(is_named_function, fact.result.walk())) or "'" in "".join(link.symbols)
    named = is_label(name) and len(fact.expr.args) > 2
    return (fact.continues or named or spelled_out) and not defined_too


def _holding_to(derivation: Derivation, condition: Expr, finding: Finding) -> Derivation:
    if finding is REUSED:
        kept = tuple(a for a in derivation.assumptions if not a.symbols & condition.symbols)
        return _assume(replace(derivation, assumptions=kept), condition)
    if finding is not SET_UP and finding is not DEFINITION:
        return derivation
    if _is_fixed_by_the_problem(derivation, condition):
        is_clear = len(condition.symbols - _known_letters(derivation)) == 1
    else:
        is_clear = not is_curve(derivation, condition)
    return _assume(derivation, condition) if is_clear else derivation


def _has_own_unit(condition: Expr) -> bool:
    """V = 0.2 V is a voltage in volts, and no equation to solve."""
    name, value = condition.args[0], condition.args[-1]
    if name.op is not Op.SYMBOL or value.op is not Op.MUL or value.text:
        return False
    return is_numeral(value.args[0]) and value.args[1] == name and bool(unit_named(name.text))


def _known_letters(derivation: Derivation) -> frozenset[str]:
    task = derivation.task
    subject = [meaning(derivation, task.subject)] if task.subject else []
    return symbols_in([*derivation.known, *(task.definitions if task.is_formal else ()), *subject])


def _at_the_solutions(
    derivation: Derivation, condition: Expr, cues: Cue, rounding: Rounding
) -> Finding:
    """A letter of the student's own may be given a second value. The problem's letters may not."""
    task, finding = derivation.task, judge_by_solutions(derivation, condition, rounding)
    own = not task.givens and (task.goal is not Goal.SOLVE or not condition.symbols & task.unknowns)
    if finding.fault and own and is_reuse(derivation, condition, cues):
        return finding if condition.args[-1].symbols else REUSED
    return finding


def _is_tentative(derivation: Derivation, fact: Fact) -> bool:
    """Whether a claim is only being tried, or may not have been read whole."""
    trying = any(
        Cue.SUPPOSED in other.claim.cues and other.finding.partial
        for other in derivation.facts_of(fact.step)
    )
    unsure = Cue.SUPPOSED | Cue.DENIED | Cue.CUT_BEFORE | Cue.CUT_AFTER | Cue.ASIDE
    # The m of "perp m" is not the m of the line before.
    qualified = (
        fact.start.op is Op.SYMBOL and not derivation.task.is_formal and qualifies(fact.claim.lead)
    )
    approximate = "≈" in fact.expr.text and bool(fact.result.symbols)
    return trying or qualified or approximate or bool(fact.claim.cues & unsure)


def _is_exact(derivation: Derivation, condition: Expr) -> bool:
    try:
        return bool(compare(derivation.known, condition).shared)
    except NoValueError:
        return False


def _is_identity_task(derivation: Derivation) -> bool:
    goal = derivation.task.subject
    return bool(
        goal
        and goal.op is Op.CHAIN
        and is_equation(goal)
        and identical(goal.args[0], goal.args[-1])
    )


def _defines(condition: Expr, new: frozenset[str]) -> bool:
    """u = x², which cannot be wrong, as opposed to a = 2, which was read off from somewhere."""
    first, last = condition.args[0], condition.args[-1]
    return (
        condition.text == "="
        and first.symbols == new
        and first.op is Op.SYMBOL
        and bool(last.symbols)
    )


def _assume(derivation: Derivation, condition: Expr) -> Derivation:
    """Hold later claims to this one, unless it could not be true anyway."""
    try:
        related = tuple(part for part in derivation.known if part.symbols & condition.symbols)
        if not solve((*related, condition)).points:
            return derivation
    except NoValueError:
        return derivation
    return replace(derivation, assumptions=(*derivation.assumptions, condition))
