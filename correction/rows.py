"""The JSON Lines contract of the `correct` command: one result for each row, in order."""

from __future__ import annotations

import json
import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from correction import Problem, Result, Status, correct
from correction.explaining.report import unchecked
from correction.llm.assistant import Assistant

logger = logging.getLogger(__name__)


class MalformedRowError(ValueError):
    pass


@dataclass(frozen=True)
class _Row:
    id: Any
    problem: Problem | None = None
    steps: tuple[str, ...] = ()
    malformed: str | None = None


def correct_rows(
    lines: Iterable[bytes], model: Assistant | None = None
) -> Iterator[dict[str, Any]]:
    """Rows with the same problem and key are classmates. Identical rows are searched once."""
    rows = [_parse(line) for line in lines if line.strip()]
    classes: dict[tuple[str, str | None], set[tuple[str, ...]]] = defaultdict(set)
    for row in rows:
        if row.problem:
            classes[row.problem.text, row.problem.answer].add(row.steps)

    def result_of(problem: Problem, steps: tuple[str, ...]) -> Result:
        try:
            classmates = classes[problem.text, problem.answer] - {steps}
            return correct(problem, steps, classmates=classmates, model=model)
        except Exception:
            logger.exception("The engine failed on a row.")
            return unchecked(steps, "Stepmend failed while checking this solution.")

    pool = ThreadPoolExecutor(model.at_once if model else 1)
    try:
        # Classmates start together, since their prompts begin alike.
        distinct = dict.fromkeys((row.problem, row.steps) for row in rows if row.problem)
        places = {question: n for n, question in enumerate(classes)}
        ordered = sorted(distinct, key=lambda key: places[key[0].text, key[0].answer])
        results = {key: pool.submit(result_of, *key) for key in ordered}
        for row in rows:
            refused = Result(status=Status.REFUSED, message=row.malformed)
            result = results[row.problem, row.steps].result() if row.problem else refused
            yield {"id": row.id, **result.as_json()}
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _parse(line: bytes) -> _Row:
    try:
        row = json.loads(line, parse_constant=str)
    except (ValueError, RecursionError) as error:
        return _Row(None, malformed=f"The row is not valid JSON: {error}.")
    row_id = row.get("id") if isinstance(row, dict) else None
    try:
        return _Row(row_id, *_read_row(row))
    except MalformedRowError as error:
        return _Row(row_id, malformed=str(error))


def _read_row(row: Any) -> tuple[Problem, tuple[str, ...]]:
    if not isinstance(row, dict):
        raise MalformedRowError("The row must be a JSON object.")
    if not isinstance(row.get("problem"), str):
        raise MalformedRowError('"problem" must be text.')
    answer = row.get("answer")
    if isinstance(answer, bool) or not isinstance(answer, str | int | float | None):
        raise MalformedRowError('"answer" must be text, a number or null.')
    reference, scheme = (
        () if row.get(x) is None else _texts(row, x) for x in ("reference", "scheme")
    )
    problem = Problem(
        row["problem"],
        answer=None if answer is None else str(answer),
        reference=reference,
        scheme=scheme,
    )
    return problem, _texts(row, "steps")


def _texts(row: dict[str, Any], name: str) -> tuple[str, ...]:
    value = row.get(name)
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise MalformedRowError(f'"{name}" must be a list of texts.')
    return tuple(value)
