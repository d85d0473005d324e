"""Is a condition true at the solutions of the problem's own equations?"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product

from correction.algebra.bounds import NoValueError
from correction.algebra.roots import boundaries, degree, distinct, edges
from correction.algebra.sampling import ratio
from correction.algebra.solutions import Comparison, bearing_on, compare, window_of
from correction.algebra.truth import Rounding, difference, holds
from correction.algebra.values import close, value_of, variants
from correction.checking.derivation import Derivation, Fault, Finding, Rule, right
from correction.expressions.terms import factors
from correction.expressions.tree import (
    FLIPPED,
    ZERO,
    Expr,
    Op,
    equate,
    is_equation,
    links,
    mul,
    neg,
    relate,
)
from correction.reading.task import Goal
from correction.records.result import Verdict

RIGHT = right(Rule.SOLUTIONS)
A_CASE = replace(RIGHT, partial=True)
A_REMARK = Finding(
    Verdict.UNCHECKED, reason="It states a condition that is not checked.", partial=True
)


def judge_by_solutions(derivation: Derivation, condition: Expr, rounding: Rounding) -> Finding:
    """Raises UndecidedError where the solutions cannot be found."""
    task = derivation.task
    premises = bearing_on(condition.symbols, derivation.known)
    found = compare(premises, condition, rounding)
    gained = tuple(
        p for p in found.gained if all(holds(d, p) for d in task.domain if d.symbols <= p.keys())
    )
    found = Comparison(found.shared, found.lost, gained, found.sampled)
    if task.goal is not Goal.SOLVE:
        return _in_rewriting(condition, found)
    if not all(map(is_equation, task.givens)):
        return _in_inequality(derivation, condition, found, rounding)
    if not is_equation(condition):
        return RIGHT if found.implied else A_REMARK
    if found.equivalent:
        return RIGHT
    if not found.lost and not _changes_roots(derivation, condition):
        return replace(RIGHT, widened=True)
    one_of_several = _is_branch(derivation, condition) or _is_an_option(derivation, condition)
    if (found.shared and not found.gained) or one_of_several:
        return A_CASE
    return _disproved(condition, found)


def _disproved(condition: Expr, found: Comparison) -> Finding:
    fault = Fault.CONTRADICTS if found.lost else Fault.GAINS
    return Finding(
        Verdict.WRONG, fault=fault, link=condition, witness=(found.lost or found.gained)[0]
    )


def _in_rewriting(condition: Expr, found: Comparison) -> Finding:
    """Nothing is being solved here, so an equation between expressions must hold throughout."""
    if found.implied:
        return RIGHT
    if not is_equation(condition) or condition.op is not Op.CHAIN or not found.lost:
        return A_REMARK
    first, last = condition.args[0], condition.args[-1]
    # Setting an expression to zero, or a letter to a value, is a way of exploring it.
    if found.sampled and (ZERO in (first, last) or (first.op is Op.SYMBOL and not last.symbols)):
        return A_REMARK
    if not found.sampled and found.shared:
        return A_CASE
    return Finding(Verdict.WRONG, fault=Fault.UNEQUAL, link=condition, witness=found.lost[0])


def _changes_roots(derivation: Derivation, condition: Expr) -> bool:
    """Whether extra roots came from nowhere: rearranging a polynomial lets none in."""
    if len(condition.symbols) != 1:
        return False
    (name,) = condition.symbols
    earlier = [
        *derivation.task.givens,
        *(f.condition for f in derivation.facts if f.condition and not f.tainted),
    ]
    earlier = [other for other in earlier if other.symbols == {name} and is_equation(other)]
    if not earlier or any(not compare([other], condition).gained for other in earlier):
        return False
    before, after = _degree(earlier[-1], name), _degree(condition, name)
    return before is not None and after is not None and (after <= before or _is_solved(condition))


def _is_solved(condition: Expr) -> bool:
    return condition.op is Op.OR or condition.has(Op.LIST, Op.PLUS_MINUS)


def _degree(statement: Expr, name: str) -> int | None:
    degrees = [
        degree(difference(link), name)
        for node in statement.walk()
        if node.op is Op.CHAIN
        for link in links(node)
    ]
    return None if None in degrees else sum(d or 0 for d in degrees)


def _branches(given: Expr) -> Iterator[Expr]:
    """What a problem becomes on each side of a corner or a pole."""
    corners = [node for node in given.walk() if node.op is Op.CALL and node.text == "abs"][:3]
    for signs in product((False, True), repeat=len(corners)) if corners else ():
        opened = {
            c: neg(c.args[0]) if flip else c.args[0] for c, flip in zip(corners, signs, strict=True)
        }
        yield given.rewrite(opened.get)
    if given.op is Op.CHAIN and len(given.args) == 2 and not is_equation(given):
        for node in given.walk():
            if node.op is Op.DIV and node.args[1].symbols:
                cleared = [mul(side, node.args[1]) for side in given.args]
                yield from (equate(cleared, sign) for sign in (given.text, FLIPPED[given.text]))


def _is_branch(derivation: Derivation, condition: Expr) -> bool:
    options = condition.args if condition.op is Op.OR else (condition,)
    branches = [branch for given in derivation.task.givens for branch in _branches(given)]
    return bool(branches) and all(
        any(_agree(branch, option) for branch in branches) for option in options
    )


def _is_an_option(derivation: Derivation, condition: Expr) -> bool:
    """After u = -1 or u = 4, the case x² = -1 is sound, though it leads nowhere."""
    if condition.op is not Op.CHAIN:
        return False
    defined = {
        a.args[0].text: a.args[-1] for a in derivation.assumptions if a.args[0].op is Op.SYMBOL
    }
    zeros: list[Expr] = []
    for earlier in (f.condition for f in derivation.facts if f.condition and not f.tainted):
        chains = [one for n in earlier.walk() if n.op is Op.CHAIN for one in variants(n)]
        zeros += [difference(chain) for chain in chains if chains[1:]]
        zeros += [
            f for chain in chains if ZERO in chain.args for s in chain.args for f in factors(s)
        ]
    return any(ratio(zero.substitute(defined), difference(condition)) for zero in zeros)


def _agree(branch: Expr, option: Expr) -> bool:
    """Equivalent, except perhaps at a pole."""
    with suppress(NoValueError):
        found = compare([branch], option)
        (name,) = option.symbols if len(option.symbols) == 1 else ("",)
        poles = [relate(edge, ZERO) for edge in edges(branch, name)]
        return all(
            any(holds(pole, point) for pole in poles) for point in (*found.lost, *found.gained)
        )
    return False


def _in_inequality(
    derivation: Derivation, condition: Expr, found: Comparison, rounding: Rounding
) -> Finding:
    if found.equivalent:
        return RIGHT
    known = derivation.known
    if any(other.symbols != condition.symbols for other in known) or len(condition.symbols) != 1:
        return RIGHT if found.implied else A_REMARK
    (name,) = condition.symbols
    if not found.lost and all(
        any(value_of(side, p) is None for g in derivation.task.givens for side in g.args)
        for p in found.gained
    ):
        return replace(RIGHT, widened=True)
    window = window_of(known)
    critical = distinct(x for other in known for x in boundaries(other, name, window))
    own = boundaries(condition, name, window)
    ends = [
        equate(link.args)
        for node in condition.walk()
        if node.op is Op.CHAIN
        for link in links(node)
    ]
    met = [x for x in critical if any(holds(end, {name: x}, rounding) for end in ends)]
    strays = [x for x in own if not any(close(x, y) for y in critical)]
    if len(strays) <= len(met) - (len(own) - len(strays)):
        # Critical values, the sign of one factor, or where the problem is defined.
        if (is_equation(condition) and own) or (own and len(own) < len(critical)):
            return A_CASE
        if condition.has(Op.AND) and len(critical) > 1:
            return A_CASE
    return A_CASE if _is_branch(derivation, condition) else _disproved(condition, found)
