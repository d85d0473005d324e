"""What a line of an equation-solving should have said, given the lines before it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress

from correction.algebra.bounds import NoValueError
from correction.algebra.solutions import bearing_on
from correction.checking.derivation import Derivation
from correction.checking.following import belief
from correction.checking.meaning import meaning
from correction.expressions.terms import is_sum
from correction.expressions.tree import (
    FLIPPED,
    Expr,
    Op,
    equate,
    is_equation,
)
from correction.mending.distance import Option, distance
from correction.mending.relations import fit_statement
from correction.mending.solutions import from_solutions
from correction.reading.task import Goal
from correction.rules.operations import OPERATIONS, eliminate, restore_cases, substitute

RECENT = 6
STALENESS = 0.6
"""What it costs, for each line, to suppose that the student worked from further back."""
RECOGNISED = -4
"""The reward for a result of the very operation that the line's shape announces."""
RESTORED = 0.5
"""What it costs to put back a case that the student left out."""
GOOD_FIT = 1.5
"""A premise further back is not tried unless it could do better than this."""


def premises(derivation: Derivation, shown: Expr) -> list[Expr]:
    """The statements that a line may have been made from, the likeliest first."""
    own = [belief(derivation, fact) for fact in reversed(derivation.facts) if fact.condition]
    found = [meaning(derivation, s) for s in (*filter(None, own), *derivation.task.givens)]
    if derivation.task.goal is Goal.SOLVE and all(
        map(is_equation, (shown, *derivation.task.givens))
    ):
        # An inequality among equations only says where the solutions may lie.
        found = list(filter(is_equation, found))
    related = [s for s in dict.fromkeys(found) if s.symbols and s.text != "≠"]
    return list(bearing_on(shown.symbols, related) if shown.symbols else related)


def _is_simple(statement: Expr) -> bool:
    return statement.op is Op.CHAIN and len(statement.args) == 2 and statement.text in FLIPPED


def starting_points(derivation: Derivation, shown: Expr) -> Iterator[tuple[float, Expr]]:
    """Each premise, with the unknowns that the line no longer has substituted or eliminated."""
    earlier = premises(derivation, shown)
    equations = [s for s in earlier if _is_simple(s) and is_equation(s)]
    for age, premise in enumerate(earlier[:RECENT] + earlier[RECENT:][-2:]):
        gone = sorted(premise.symbols - shown.symbols)
        if not shown.symbols <= premise.symbols:
            continue
        if not gone or (len(earlier) > age == 0 and len({s.symbols for s in earlier}) == 1):
            yield age * STALENESS, premise
        if not _is_simple(premise):
            continue
        if gone and not shown.has(Op.LIST) and is_equation(shown) and not is_equation(premise):
            continue
        others = [other for other in equations if other is not premise]
        if len(gone) == 1 and is_equation(premise):
            yield from ((STALENESS, result) for result in _eliminations(premise, others, shown))
        filled = _substituted(premise, others, shown)
        if gone and filled.symbols <= shown.symbols:
            yield STALENESS / 2, filled


def _eliminations(premise: Expr, others: list[Expr], shown: Expr) -> Iterator[Expr]:
    (name,) = premise.symbols - shown.symbols
    for other in [other for other in others if name in other.symbols][:3]:
        usable = len(other.symbols) > 1 and other.symbols - {name} <= shown.symbols
        if usable and (result := eliminate(premise, other, name)):
            yield result


def _substituted(premise: Expr, others: list[Expr], shown: Expr) -> Expr:
    for name in sorted(premise.symbols - shown.symbols):
        usable = (other for other in others if other.symbols - {name} <= shown.symbols)
        premise = next(filter(None, (substitute(premise, o, name) for o in usable)), premise)
    return premise


def corrections(derivation: Derivation, shown: Expr) -> Iterator[Option]:
    """Statements that may take the place of `shown`, each with its cost. None is checked yet."""
    best = math.inf
    for age, premise in sorted(starting_points(derivation, shown), key=lambda found: found[0]):
        if best <= age + GOOD_FIT:
            break
        if _is_another_case(derivation, premise, shown):
            continue
        with suppress(NoValueError):
            if is_equation(shown) and not is_equation(premise) and _is_simple(premise):
                premise = equate(premise.args)
            for cost, option in _from_premise(premise, shown):
                best = min(best, age + cost) if option.fresh() != premise.fresh() else best
                yield age + cost, option
    with suppress(NoValueError):
        yield from from_solutions(
            derivation, shown, premises(derivation, meaning(derivation, shown))
        )


def _is_another_case(derivation: Derivation, premise: Expr, shown: Expr) -> bool:
    """Whether a premise belongs to a case that was finished before this line began a new one."""
    cases = [fact.condition for fact in derivation.facts if fact.finding.partial and fact.condition]
    finished = cases and cases[-1].args[0].op is Op.SYMBOL and is_equation(cases[-1])
    return bool(finished) and is_sum(shown.args[0]) and premise in cases


def _from_premise(premise: Expr, shown: Expr) -> Iterator[Option]:
    yield from (option for option in fit_statement(shown, premise) if option[1].symbols)
    if not _is_simple(premise):
        return
    for operation in OPERATIONS:
        for result in operation(premise, shown):
            unlike = _is_half_solved(shown) or _has_lettered_root(result) > _has_lettered_root(
                shown
            )
            fitted = [] if unlike else list(fit_statement(shown, result))
            yield from (
                (cost + RECOGNISED, option)
                for cost, option in fitted or [(distance(shown, result), result)]
            )
    yield from ((RESTORED, option) for option in restore_cases(premise, shown))


def _has_lettered_root(statement: Expr) -> bool:
    return any(node.text == "sqrt" and node.symbols for node in statement.walk())


def _is_half_solved(shown: Expr) -> bool:
    """x = 0 or x - 5 = 0, where the first factor only happened to be x."""
    return shown.op is Op.OR and len({case.args[0].op is Op.SYMBOL for case in shown.args}) > 1
