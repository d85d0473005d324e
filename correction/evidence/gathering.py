"""Turn the worked solution and the classmates' work into guides."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from correction.brief import check
from correction.checking.solution import Checked
from correction.evidence.guide import Author, Guide
from correction.reading.task import Goal
from correction.records.budget import budget
from correction.records.limits import refusal
from correction.records.problem import Problem


@lru_cache(maxsize=128)  # Room for all the classmates that one problem is given.
def _guide(problem: Problem, steps: tuple[str, ...], author: Author) -> Guide | None:
    with budget():
        checked = check(problem, steps)
    guide = Guide(checked.derivation, author)
    return guide if author is Author.TEACHER or (checked.is_sound and guide.last) else None


def guides_for(
    checked: Checked, problem: Problem, classmates: Iterable[Sequence[str]]
) -> list[Guide]:
    """The teacher's first. Classmates are sorted, so that their order changes nothing."""
    if checked.is_sound:
        return []
    if checked.derivation.task.goal is not Goal.OPEN:
        classmates = ()
    fixed = replace(
        problem, alternatives=tuple(problem.alternatives), reference=tuple(problem.reference)
    )
    others = sorted({tuple(steps) for steps in classmates if steps and not refusal(fixed, steps)})
    found = [_guide(fixed, tuple(problem.reference), Author.TEACHER)] if problem.reference else []
    found += [_guide(fixed, steps, Author.CLASSMATE) for steps in others]
    return list(filter(None, found))
