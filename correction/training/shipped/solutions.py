"""The wrong solutions that the ranking learns from: labelled ones, and right ones spoiled."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from correction.records.json_file import UnreadableError, read_rows
from correction.records.problem import Problem
from correction.records.result import ErrorType
from correction.training.examples import example_of


@dataclass(frozen=True)
class Solution:
    problem: Problem
    steps: tuple[str, ...]
    first_wrong: int | None = None
    """None for a right solution."""
    error_type: ErrorType | None = None
    is_planted: bool = False


def read_solutions(content: bytes) -> Iterator[Solution]:
    """A row with no "steps" has only its worked solution, which is a right one."""
    for place, row in read_rows(content):
        if "steps" not in row:
            problem = example_of(place, row).problem
            yield Solution(problem, tuple(problem.reference))
        elif row.get("first_wrong") is not None or row.get("is_correct", True):
            yield _labelled(place, row)


def _labelled(place: str, row: Mapping[str, Any]) -> Solution:
    steps, step = row["steps"], row.get("first_wrong")
    if not isinstance(steps, list):
        raise UnreadableError(f'{place} must have a list as its "steps".')
    if step is not None and (type(step) is not int or not 0 <= step < len(steps)):
        raise UnreadableError(f'{place} must have a step, counted from 0, as its "first_wrong".')
    given = {"answer": row.get("answer") or "", "reference": row.get("reference") or []}
    kind = next((each for each in ErrorType if each == row.get("error_type")), None)
    return Solution(example_of(place, {**row, **given}).problem, tuple(map(str, steps)), step, kind)
