"""What the engine sees of a labelled solution, at the two choices that the ranking makes."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from correction.brief import check
from correction.evidence.case import Case
from correction.evidence.gathering import guides_for
from correction.records.budget import StoppedError, budget
from correction.records.limits import refusal
from correction.search.inquiry import needs_ranking
from correction.search.ranking import TYPES, candidates
from correction.search.repairing import suspected
from correction.search.review import is_wrong
from correction.search.signs import signs_of
from correction.search.type_signs import type_signs
from correction.suspicions import suspicions
from correction.training.shipped.planting import planted
from correction.training.shipped.solutions import Solution

KEY_ALONE = 1 / 3
"""The share of the solutions that are seen without their worked solution too."""


@dataclass(frozen=True)
class Choice:
    problem: str
    options: list[set[str]]
    """The signs of each candidate step. For a type, those of the one step."""
    label: int
    is_planted: bool


def choices_in(solution: Solution, seed: int) -> list[tuple[str, Choice]]:
    """Each with the name of the network that makes it."""
    chance = Random(f"{seed} {solution.problem.text} {solution.steps}")
    if not refusal(solution.problem, solution.steps):
        with suppress(StoppedError), budget():
            wrong = planted(solution, chance) if solution.first_wrong is None else solution
            views = _views(wrong, solution, chance) if wrong else ()
            return [choice for view in views for choice in _choices(view)]
    return []


def _views(wrong: Solution, source: Solution, chance: Random) -> Iterator[Solution]:
    """Beside the very solution that it was planted in, a mistake would be too easy to find."""
    is_its_own_guide = source.steps == tuple(source.problem.reference)
    if not is_its_own_guide:
        yield wrong
    if is_its_own_guide or (wrong.problem.reference and chance.random() < KEY_ALONE):
        yield replace(wrong, problem=replace(wrong.problem, reference=()))


def _choices(solution: Solution) -> Iterator[tuple[str, Choice]]:
    problem, label = solution.problem, solution.first_wrong or 0
    with budget():
        checked = check(problem, solution.steps)
        if not is_wrong(checked):
            return
        case, doubts = Case(checked, guides_for(checked, problem, ())), suspicions(checked)
        first = suspected(case, doubts)
        signs, steps = signs_of(case, doubts, first), candidates(checked)
        shown = type_signs(case, first, label, signs[label])
    if needs_ranking(checked) and label in steps and len(steps) > 1:
        options = [signs[n] for n in steps]
        yield "step", Choice(problem.text, options, steps.index(label), solution.is_planted)
    if solution.error_type in TYPES:
        kind = TYPES.index(solution.error_type)
        yield "type", Choice(problem.text, [shown], kind, solution.is_planted)
