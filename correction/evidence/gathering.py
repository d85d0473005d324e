"""Turn the worked solution and the classmates' work into guides."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice

from correction.brief import check
from correction.checking.solution import Checked
from correction.evidence.guide import Author, Guide
from correction.reading.digits import digits_in
from correction.reading.task import Goal
from correction.records.budget import budget
from correction.records.limits import refusal
from correction.records.problem import Problem, as_cache_key

MOST_READ, MOST_GUIDES = 60, 16
"""Of the classmates' solutions. So a class of 300 costs each student no more than one of 60."""


@lru_cache(maxsize=2 * MOST_READ)
def _guide(problem: Problem, steps: tuple[str, ...], author: Author) -> Guide | None:
    with budget():
        checked = check(problem, steps)
    guide = Guide(checked.derivation, author)
    return guide if author is Author.TEACHER or (checked.is_sound and guide.last) else None


def guides_for(
    checked: Checked, problem: Problem, classmates: Iterable[Sequence[str]]
) -> list[Guide]:
    """The teacher's first. Classmates are sorted, the likeliest to be right first."""
    if checked.is_sound:
        return []
    if checked.derivation.task.goal is not Goal.OPEN:
        classmates = ()
    fixed = as_cache_key(problem)
    key = set(digits_in(problem.answer or ""))
    others = sorted(
        {tuple(steps) for steps in classmates if steps},
        key=lambda steps: (not key <= set(digits_in(steps[-1])), steps),
    )
    usable = islice((steps for steps in others if not refusal(fixed, steps)), MOST_READ)
    theirs = filter(None, (_guide(fixed, steps, Author.CLASSMATE) for steps in usable))
    own = _guide(fixed, tuple(problem.reference), Author.TEACHER) if problem.reference else None
    return [*filter(None, [own]), *islice(theirs, MOST_GUIDES)]
