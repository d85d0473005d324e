"""The JSON Lines contract of the `correct` command: one result for each row, in order."""

from __future__ import annotations

import json
import logging
from collections.abc import Iterable, Iterator
from typing import Any

from correction import Problem, Result, Status, correct
from correction.report import unchecked

logger = logging.getLogger(__name__)


class MalformedRowError(ValueError):
    pass


def correct_rows(lines: Iterable[bytes]) -> Iterator[dict[str, Any]]:
    for line in lines:
        if line.strip():
            yield _correct_row(line)


def _correct_row(line: bytes) -> dict[str, Any]:
    row: Any = None
    try:
        row = json.loads(line, parse_constant=str)
        problem, steps = _read_row(row)
    except (ValueError, RecursionError) as error:
        cause = (
            error
            if isinstance(error, MalformedRowError)
            else f"The row is not valid JSON: {error}."
        )
        result = Result(status=Status.REFUSED, message=str(cause))
    else:
        try:
            result = correct(problem, steps)
        except Exception:
            logger.exception("The engine failed on a row.")
            result = unchecked(steps, "Stepmend failed while checking this solution.")
    return {"id": row.get("id") if isinstance(row, dict) else None, **result.as_json()}


def _read_row(row: Any) -> tuple[Problem, list[str]]:
    if not isinstance(row, dict):
        raise MalformedRowError("The row must be a JSON object.")
    if not isinstance(row.get("problem"), str):
        raise MalformedRowError('"problem" must be text.')
    answer = row.get("answer")
    if isinstance(answer, bool) or not isinstance(answer, str | int | float | None):
        raise MalformedRowError('"answer" must be text, a number or null.')
    reference = [] if row.get("reference") is None else _texts(row, "reference")
    problem = Problem(
        row["problem"], answer=None if answer is None else str(answer), reference=reference
    )
    return problem, _texts(row, "steps")


def _texts(row: dict[str, Any], name: str) -> list[str]:
    value = row.get(name)
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise MalformedRowError(f'"{name}" must be a list of texts.')
    return value
