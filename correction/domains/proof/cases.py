"""A proof by cases or by induction gives n one meaning after another, and contradicts none."""

import re

from correction.algebra.sampling import same
from correction.checking.conditions import SUPPOSITION
from correction.checking.derivation import Derivation, Fact, Finding, Rule, right
from correction.expressions.tree import Expr, Op, is_equation, symbol
from correction.reading.task import Goal

PARITY = re.compile(r"\bn ?= ?2[a-z]( ?[-+−] ?1)?(?![\w(])")


def referee(derivation: Derivation, fact: Fact) -> Finding | None:
    line, is_induction = fact.expr, "induction" in derivation.task.text
    if derivation.task.goal is not Goal.PROVE or line.op is not Op.CHAIN:
        return None
    if not is_equation(line):  # It may hold only by the assumption, and from the first case up.
        return SUPPOSITION if is_induction and line.symbols else None
    if is_induction and line.args[0] == symbol("n"):
        return SUPPOSITION  # n = 1, then n = k, then n = k + 1.
    value = put_for_n(derivation, fact.step)
    if value is None or "n" not in line.symbols:
        return None
    if _is_a_case(line):
        return SUPPOSITION
    first, *others = line.substitute({"n": value}).args
    return right(Rule.CALCULATION) if all(same(first, other) for other in others) else None


def put_for_n(derivation: Derivation, step: int) -> Expr | None:
    """In the case that this step is under."""
    cases = [
        fact.result for fact in derivation.facts if fact.step <= step and _is_a_case(fact.expr)
    ]
    return cases[-1] if cases else None


def _is_a_case(line: Expr) -> bool:
    is_named = line.op is Op.CHAIN and len(line.args) == 2 and line.args[0] == symbol("n")
    return is_named and len(line.symbols) == 2 and line.args[1].size <= 5
