"""A first mark scheme, from a problem's key and worked solution, for the teacher to edit."""

from __future__ import annotations

from contextlib import suppress

from correction.awarding.evidence import copies
from correction.brief import check
from correction.checking.derivation import Derivation
from correction.checking.meaning import is_label
from correction.expressions.tree import is_equation, numbers
from correction.mending.replay.amounts import is_amount
from correction.records.budget import StoppedError, budget
from correction.records.limits import SCHEME_POINTS, refusal
from correction.records.problem import Problem

USUAL = 4
"""The most marks that are drafted, unless a total is given."""


def draft_scheme(problem: Problem, marks: int | None = None) -> tuple[str, ...]:
    """Method points spread over the working, and then the answer, which takes any marks over."""
    if refusal(problem, problem.reference) or not (problem.answer or problem.reference):
        return ()
    methods: list[str] = []
    with suppress(StoppedError), budget():
        methods = _methods(check(problem, problem.reference).derivation)
    total = max(marks or min(len(methods) + 1, USUAL), 1)
    count = min(total - 1, len(methods), SCHEME_POINTS - 1)
    chosen = [methods[(2 * n + 1) * len(methods) // (2 * count)] for n in range(count)]
    answer, left = " ".join((problem.answer or problem.reference[-1]).split()), total - count
    last = (
        f"{'A' if chosen else 'B'}{left} for {answer}" if left < 10 else f"{left} marks: {answer}"
    )
    return (*(f"M1 for {text} oe" for text in chosen), last)


def _methods(worked: Derivation) -> list[str]:
    """Of a sum, only the calculation, so that a slip in working it out keeps the method mark."""
    found = []
    for fact in (
        each for each in worked.facts if numbers(each.claim.expr) and not copies(worked, each)
    ):
        expr, line = fact.claim.expr, worked.lines[fact.step].text
        text = " ".join(line[slice(*fact.claim.span)].split()).lstrip("= ")
        sides = [side for side in expr.args if not is_label(side)] if is_equation(expr) else [expr]
        is_a_sum = len(sides) > 1 and not sides[0].symbols and is_amount(sides[-1])
        is_bare = all(map(is_amount, sides))
        if is_a_sum and not is_bare:
            found.append(text.rpartition("=")[0].strip() or text)
        elif not is_bare and fact.step < len(worked.lines) - 1:
            found.append(text)
    return list(dict.fromkeys(found))
