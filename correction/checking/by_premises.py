"""Does a condition follow from the student's earlier lines, or contradict them?

One that does neither may be their reading of the problem's words, so it is taken as an assumption.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from correction.algebra.bounds import NoValueError
from correction.algebra.roots import degree
from correction.algebra.sampling import ratio
from correction.algebra.solutions import bearing_on, compare, solve
from correction.algebra.truth import Rounding, difference
from correction.algebra.units import unit, unit_names
from correction.checking.answers.forms import is_worked_out
from correction.checking.derivation import Derivation, Fault, Finding, Rule, carried, right
from correction.expressions.terms import terms
from correction.expressions.tree import Expr, Op, is_equation, is_numeral, numbers
from correction.reading.claim import Cue
from correction.records.result import Basis, Verdict

SET_UP = Finding(
    Verdict.UNCHECKED,
    reason="It sets up the problem, which cannot be checked from the symbols alone.",
    sets_up=True,
)
REUSED = Finding(
    Verdict.UNCHECKED,
    reason="It may be using a letter for something new, so it was not held to the earlier lines.",
    sets_up=True,
)


def judge_by_premises(
    derivation: Derivation, condition: Expr, cues: Cue, rounding: Rounding
) -> Finding:
    """Raises UndecidedError where the solutions cannot be found."""
    if rearranged := _as_rearrangement(derivation, condition, rounding):
        return rearranged
    premises = bearing_on(condition.symbols, derivation.known)
    found = compare(premises, condition, rounding)
    if found.implied and not (found.gained and found.sampled and not premises):
        return right(Rule.CONSEQUENCE, _sources_of(derivation, premises))
    if not is_equation(condition) or (not all(map(is_equation, premises)) and found.sampled):
        return SET_UP
    if found.shared and not found.sampled and (not found.gained or condition.has(Op.CALL)):
        return replace(right(Rule.CONSEQUENCE, _sources_of(derivation, premises)), partial=True)
    if found.sampled and solve((*premises, condition)).points:
        return SET_UP
    if (
        not found.lost
        or is_reuse(derivation, condition, cues)
        or _mixes_units(derivation, condition)
    ):
        return REUSED
    fault = Fault.CONTRADICTS if premises else Fault.UNEQUAL
    if not premises and len(condition.symbols) == 1 and not _has_like_sides(condition):
        return SET_UP
    return Finding(Verdict.WRONG, fault=fault, link=condition, witness=found.lost[0])


def _sources_of(derivation: Derivation, conditions: tuple[Expr, ...]) -> tuple[int, ...]:
    """The facts that brought these assumptions in."""
    return tuple(
        n
        for n, fact in enumerate(derivation.facts)
        if fact.finding.sets_up
        and fact.condition
        and any(part in conditions for part in (fact.condition, *fact.condition.args))
    )


def _has_like_sides(condition: Expr) -> bool:
    """4(k + 1) - 1 = 4k is a simplification gone wrong, but x² = -2 only has no root."""
    return condition.op is Op.CHAIN and all(side.symbols for side in condition.args)


def is_curve(derivation: Derivation, condition: Expr) -> bool:
    """Whether this is the equation of a line or a curve, of which a solution may have several."""
    in_plane = any({"x", "y"} <= d.symbols for d in derivation.task.definitions) or any(
        mention.has(Op.TUPLE) for mention in derivation.task.mentions
    )
    return in_plane and {"x", "y"} <= condition.symbols


def _is_tidy(equation: Expr) -> bool:
    """Whether a student might well leave an equation like this."""
    sides = equation.args
    bracketed = any(
        node.op is Op.GROUP and node.symbols and node.text != "{" for node in equation.walk()
    )
    lone = any(side.op is Op.SYMBOL for side in sides)
    return not bracketed and (
        lone or sum(not part.body.symbols for side in sides for part in terms(side)) < 2
    )


def _as_rearrangement(
    derivation: Derivation, condition: Expr, rounding: Rounding
) -> Finding | None:
    """Hold an inequality, or the equation of a curve, to the unfinished one just before it."""
    curve = is_curve(derivation, condition)
    if condition.op is not Op.CHAIN or (is_equation(condition) and not curve):
        return None
    step = len(derivation.lines)
    earlier = [
        (n, f.condition)
        for n, f in enumerate(derivation.facts)
        if f.condition and f.step >= step - 1
    ]
    n, before = earlier[-1] if earlier else (0, None)
    if (
        before
        and before.op is Op.CHAIN
        and before.symbols == condition.symbols
        and is_equation(before) == is_equation(condition)
    ):
        with suppress(NoValueError):
            same = ratio(difference(before), difference(condition)) if curve else None
            if same or (
                len(before.symbols) == 1 + curve
                and compare([before], condition, rounding).equivalent
            ):
                return (
                    carried((n,)) if derivation.facts[n].tainted else right(Rule.CONSEQUENCE, (n,))
                )
            given = any(
                ratio(difference(before), difference(d)) for d in derivation.task.definitions
            )
            unsolved = not any(side.op is Op.SYMBOL for side in before.args)
            linear = (
                len(before.symbols) == 1
                and unsolved
                and (degree(difference(before), min(before.symbols)) or 1) == 1
                and before not in derivation.task.givens
                and (_only_numbers_from(condition, derivation) or _same_bound(before, condition))
            )
            if (curve and not given and not _is_tidy(before) and len(before.symbols) == 2) or (
                not curve and linear
            ):
                return Finding(
                    Verdict.WRONG, fault=Fault.CONTRADICTS, link=condition, basis=Basis.LIKELY
                ).resting_on((n,))
    if curve and any(
        ratio(difference(condition), difference(d)) for d in derivation.task.definitions
    ):
        return right(Rule.SOLUTIONS)
    return SET_UP if curve else None


def _same_bound(a: Expr, b: Expr) -> bool:
    return len(a.args) == len(b.args) == 2 and ratio(difference(a), difference(b)) is not None


def _only_numbers_from(condition: Expr, derivation: Derivation) -> bool:
    """Whether an inequality was worked out, as opposed to being a second fact from the problem."""
    return any(n.value not in (0, 1, *derivation.task.numbers) for n in numbers(condition))


def is_reuse(derivation: Derivation, condition: Expr, cues: Cue) -> bool:
    """Whether a letter that had a finished value is simply being given another."""
    if condition.op is not Op.CHAIN or condition.args[0].op is not Op.SYMBOL:
        return False
    name = condition.args[0]
    if "(" in name.text or (Cue.CONCLUDED in cues and is_numeral(condition.args[-1])):
        return "(" in name.text
    about = [*derivation.task.givens, *(f.expr for f in derivation.facts if f.condition)]
    about = [other for other in about if name.text in other.symbols]
    return (
        bool(about)
        and about[-1].op is Op.CHAIN
        and about[-1].args[0] == name
        and not about[-1].args[-1].symbols
        and is_worked_out(about[-1].args[-1])
    )


def _mixes_units(derivation: Derivation, condition: Expr) -> bool:
    """A letter that was given in km/h or grams may rightly stand for another number later."""
    premises = bearing_on(
        condition.symbols, [*derivation.known, *(f.expr for f in derivation.facts if f.condition)]
    )
    names = {name for part in (*premises, condition) for name in unit_names(part)}
    return (
        any(unit(name).size != 1 for name in names)
        and len(set(names) | {name for m in derivation.task.mentions for name in unit_names(m)}) > 1
    )
