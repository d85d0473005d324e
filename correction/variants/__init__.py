"""A fresh question on which a student's mistake would show again, with a checked answer."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from correction.records.budget import StoppedError, budget
from correction.records.limits import refusal
from correction.records.problem import Problem
from correction.rules.catalogue import CATALOGUE
from correction.variants.formal import solved, solved_variant


def practice(
    problem: Problem,
    steps: Sequence[str],
    mended: Sequence[str] = (),
    *,
    misconception: str | None = None,
    seed: int = 0,
) -> Problem | None:
    """The problem with other numbers and its key, or None if no such question can be checked.

    Only a problem that the engine solves for itself is varied. To do a word problem's old sums on
    new numbers can give a wrong answer, or a week of three days. For any other problem, the stock
    question for the `misconception` is varied. `steps` show the mistake, and `mended` mends it.
    """
    if refusal(problem, steps) or refusal(problem, mended):
        return None
    rule = next((each for each in CATALOGUE if each.id == misconception), None)
    with suppress(StoppedError), budget():
        if not problem.has_figure and (found := solved_variant(problem, rule, seed)):
            return found
    if rule:
        stock = Problem(rule.example[0])
        with suppress(StoppedError), budget():
            is_fresh = stock.text not in problem.text
            return solved_variant(stock, rule, seed) or (solved(stock) if is_fresh else None)
    return None
