"""The largest input that the engine takes."""

from collections.abc import Sequence

from correction.records.forms import FORMS
from correction.records.problem import Problem

PROBLEM_CHARACTERS = 10_000
SCHEME_POINTS = 30
SOLUTION_STEPS = 200
SOLUTION_CHARACTERS = 20_000


def refusal(problem: Problem, steps: Sequence[str]) -> str | None:
    """Why this input is not taken, as a sentence, or None."""
    if problem.form is not None and problem.form not in FORMS:
        return f"The form {problem.form[:40]!r} is not one of: {', '.join(FORMS)}."
    keys = len(problem.answer or "") + sum(map(len, problem.alternatives))
    sizes = [
        ("problem", len(problem.text), PROBLEM_CHARACTERS, "characters"),
        ("key", keys, PROBLEM_CHARACTERS, "characters"),
        ("mark scheme", len(problem.scheme), SCHEME_POINTS, "points"),
        ("mark scheme", sum(map(len, problem.scheme)), PROBLEM_CHARACTERS, "characters"),
    ]
    for name, lines in (("solution", steps), ("worked solution", problem.reference)):
        sizes.append((name, len(lines), SOLUTION_STEPS, "steps"))
        sizes.append((name, sum(map(len, lines)), SOLUTION_CHARACTERS, "characters"))
    for name, size, limit, unit in sizes:
        if size > limit:
            return f"The {name} has {size:,} {unit}, and the limit is {limit:,}."
    return None
