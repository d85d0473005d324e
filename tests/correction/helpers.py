"""Shorthand for the engine's tables, where " | " stands between the steps of a solution."""

from hypothesis import HealthCheck, settings

from correction import Problem, correct


def lines(working):
    return working.split(" | ")


def mark(problem, working, key=None, *, earlier=(), **details):
    return correct(Problem(problem, answer=key, **details), lines(working), earlier=earlier)


def verdicts(result):
    return " ".join(step.verdict for step in result.steps)


def mended(result):
    return " | ".join(line.text for line in result.correction)


def changes(result):
    return " ".join(line.change for line in result.correction)


def seeded(examples):
    """The same examples on every run, however slow the machine."""
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
    )
