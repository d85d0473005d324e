"""Work that came through a system which flattens powers, so that 3² + 4² reads 32 + 42."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice

from correction.brief import check, tasks_of
from correction.expressions.writing import SUPERSCRIPTS
from correction.records.problem import Problem
from correction.records.result import Basis, Result, Span, StepResult, Verdict

EVIDENT = re.compile(r"(?:(?<=\))|(?<=(?<![A-Za-z\\])[a-wyz])|(?<=(?<![A-Za-z\\\d)])x))\d(?![\d.])")
"""After a letter or a bracket, as in x2 and (x + 3)2. Not the 4 of 3x4."""
POSSIBLE = (
    re.compile(r"(?<=[×x*] 10)-?\d\d?\b|(?<=[×x*]10)-?\d\d?\b"),
    re.compile(r"(?<=[A-Za-z)])-?\d(?![\d.])"),
    re.compile(r"(?<=\d)[23](?![\d.]\d|\d)"),
    re.compile(r"(?<=\d)[014-9](?![\d.]\d|\d)"),
    re.compile(r"(?<=\d)(?:-\d|[nx])\b(?!\.\d)"),
)
"""The likeliest first."""
_RAISED = SUPERSCRIPTS | str.maketrans("nx", "ⁿˣ")
MOST_TRIED = 24
"""Of the ways to read one line."""
MOST_LINES = 8
DOUBT = "Powers may have been lost from this work before it reached Stepmend."


def restored(problem: Problem, steps: Sequence[str]) -> tuple[Problem, list[str]]:
    """With the powers that take it furthest. Each line keeps its length."""
    problem = _as_its_key_has_it(replace(problem, text=_evidently(problem.text)))
    best = max((list(steps), list(map(_evidently, steps))), key=lambda x: _progress(problem, x))
    for _ in range(MOST_LINES):
        is_sound, stuck, _ = progress = _progress(problem, best)
        if is_sound:
            break
        # A lost power may show only in the line after it, as 32 + 42 does in 9 + 16.
        last = min(stuck, len(best) - 1)
        tried = (x for at in range(last, max(last - 2, -1), -1) for x in _others(best, at))
        better = next((x for x in tried if _progress(problem, x)[:2] > progress[:2]), None)
        if better is None:
            break
        best = better
    return problem, best


def unproved(result: Result, steps: Sequence[str], read: Sequence[str]) -> Result:
    """Nothing is proved against a line that may not be what the student wrote, or for a guess."""
    is_guess = list(steps) != list(read)
    if not is_guess and result.first_wrong is None and result.error_type is None:
        return result

    def softened(step: StepResult, text: str, meant: str) -> StepResult:
        if text == meant and step.verdict is not Verdict.WRONG:
            return step
        grounds = " ".join(filter(None, (step.grounds, DOUBT)))
        return replace(step, basis=step.basis and Basis.LIKELY, grounds=grounds)

    judged = tuple(map(softened, result.steps, steps, read))
    return replace(result, steps=judged, basis=result.basis and Basis.LIKELY)


def _as_its_key_has_it(problem: Problem) -> Problem:
    """The question came the same way. "Work out 32 + 42" with the key 25 has lost two squares."""
    texts = (problem.text, *(text for (text,) in _others([problem.text], 0)))
    readings = (replace(problem, text=text) for text in texts)
    as_it_came = tasks_of(problem)[0]

    def fits(reading: Problem) -> bool:
        task = tasks_of(reading)[0]
        return not task.key_disputed and task.goal is as_it_came.goal

    return next(filter(fits, readings), problem)


def _progress(problem: Problem, steps: Sequence[str]) -> tuple[bool, int, int]:
    checked = check(problem, steps)
    faults = [fact.step for fact in checked.derivation.mistakes]
    return checked.is_sound, min(faults, default=len(steps)), -len(faults)


def _evidently(text: str) -> str:
    return _raised(text, [found.span() for found in EVIDENT.finditer(text)])


def _others(steps: Sequence[str], at: int) -> Iterator[list[str]]:
    text, places = steps[at], _places(steps[at])[:8]
    squares = [x for x in places if text[slice(*x)] == "2"]
    some = (x for size in (1, 2, 3) for x in combinations(places, size))
    for chosen in islice(dict.fromkeys(filter(None, (tuple(squares), *some))), MOST_TRIED):
        yield [*steps[:at], _raised(text, chosen), *steps[at + 1 :]]


def _places(text: str) -> list[Span]:
    places: list[Span] = []
    for pattern in POSSIBLE:
        spans = (found.span() for found in pattern.finditer(text))
        places += [(a, b) for a, b in spans if all(b <= c or d <= a for c, d in places)]
    return places


def _raised(text: str, places: Sequence[Span]) -> str:
    for start, end in places:
        text = text[:start] + text[start:end].translate(_RAISED) + text[end:]
    return text
