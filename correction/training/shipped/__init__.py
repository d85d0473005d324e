"""The engine's own reward: problems, trees, values, and a model for each way of giving credit."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from correction.brief import check
from correction.evidence.quantities import alike, value_in
from correction.records.budget import StoppedError, budget
from correction.records.limits import refusal
from correction.records.problem import Problem
from correction.search.calculations import Calculation, calculations_of, story_of
from correction.search.process import SHIPPED, ProcessModel
from correction.training.credit import CREDITS
from correction.training.examples import HELD_OUT, UnusableError
from correction.training.shipped.fitting import Accuracy, Tree, accuracy, described, fit
from correction.training.shipped.trees import grow

__all__ = ["SHIPPED", "Trial", "train"]


@dataclass(frozen=True)
class Trial:
    credit: str
    model: ProcessModel
    accuracy: Accuracy
    trained_on: int
    held_out: int


def train(problems: Iterable[Problem], seed: int = 0) -> list[Trial]:
    """A model for each way of giving credit, the best on held-out problems first."""
    distinct = {problem.text: problem for problem in problems}.values()
    forest = list(filter(None, (_tree(problem, seed) for problem in distinct)))
    if len(forest) < HELD_OUT:
        raise UnusableError(
            f"Training needs {HELD_OUT} problems whose worked solutions calculate their answers, "
            f"and there are {len(forest)}."
        )
    Random(seed).shuffle(forest)
    held_out, seen = forest[: len(forest) // HELD_OUT], forest[len(forest) // HELD_OUT :]
    models = {name: fit(seen, credit, Random(seed)) for name, credit in CREDITS.items()}
    trials = (
        Trial(name, model, accuracy(model, held_out), len(seen), len(held_out))
        for name, model in models.items()
    )
    return sorted(trials, key=lambda trial: -trial.accuracy.steps - trial.accuracy.solutions)


def _tree(problem: Problem, seed: int) -> Tree | None:
    with suppress(StoppedError), budget():
        if worked := _worked(problem):
            story = story_of(problem.text)
            return described(story, grow(story, worked, Random(f"{seed} {problem.text}")))
    return None


def _worked(problem: Problem) -> list[Calculation]:
    """The worked solution's calculations, if they are sound and the last gives the answer."""
    if not problem.reference or refusal(problem, problem.reference):
        return []
    checked = check(problem, problem.reference)
    path, answer = calculations_of(checked.derivation), checked.outcome.answer
    value = value_in(answer) if answer and checked.is_sound else None
    return path if path and value and alike(path[-1].result.value, value) else []
