"""The line checker that a developer could write in an afternoon with Math-Verify.

It is the baseline for speed. It compares the numeric sides of each line, and the last line with the
key. It finds no wrong set-up and mends nothing.
"""

from itertools import pairwise
from typing import Any

from math_verify import parse, verify

from correction.evaluation.cases import Case


def first_wrong(case: Case) -> int | None:
    false = [n for n, step in enumerate(case.steps) if _is_false(step)]
    key, last = _read(case.problem.answer or ""), case.steps[-1]
    if false:
        return false[0]
    return None if verify(key, _read(last)) or verify(key, parse(last)) else len(case.steps) - 1


def _read(text: str) -> Any:
    return parse(f"${text.replace('$', '')}$")


def _is_false(step: str) -> bool:
    sides = (_read(text) for text in step.split("="))
    values = [side for side in sides if side and getattr(side[0], "is_number", False)]
    return not all(verify(left, right, float_rounding=2) for left, right in pairwise(values))
