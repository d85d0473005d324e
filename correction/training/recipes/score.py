"""SCoRe (arXiv 2409.12917): two-turn reinforcement learning on the model's own attempts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from correction.evaluation.figures import Marks
from correction.llm.protocol import Model
from correction.training.exam import Exam, solved
from correction.training.examples import Example
from correction.training.losses import advantages, reinforcement
from correction.training.policy import Lesson
from correction.training.rollouts import Solver, Start
from correction.training.run import Run
from correction.training.verifier import Rollout, is_right

BONUS = 10
"""α."""
KL, FIRST_ATTEMPT_KL = 0.01, 0.1
SECOND_THOUGHTS = "That may have a mistake in it. Check it, and write the solution again."
"""It does not say whether there is one."""


def train(run: Run) -> Exam:
    def rollouts(stage: int, chance: Random) -> Iterator[Lesson]:
        solver, size = run.solver(chance), run.settings.samples
        starts = [Start(x.problem) for x in run.draw(run.examples, chance) for _ in range(size)]
        pairs = two_attempts(solver, starts)
        for n in range(0, len(pairs), size):
            yield from lessons(stage, pairs[n : n + size])

    for stage, name in enumerate(("Stage I", "Stage II"), start=1):
        run.learn(name, run.settings.rounds, partial(rollouts, stage), reinforcement)
    return partial(exam, run.held_out, run.settings.tokens)


def two_attempts(solver: Solver, starts: Sequence[Start]) -> list[tuple[Rollout, Rollout]]:
    firsts = solver.once(starts)
    return list(zip(firsts, solver.once(list(map(_again, firsts))), strict=True))


def _again(first: Rollout) -> Start:
    return Start(first.problem, rounds=[(first.text, SECOND_THOUGHTS)])


def rewards(stage: int, first: bool, second: bool) -> tuple[float, float]:
    """Stage I pays only the second attempt. Stage II pays both, and a bonus for progress."""
    return (0, second) if stage == 1 else (first, second + BONUS * (second - first))


def lessons(stage: int, pairs: Sequence[tuple[Rollout, Rollout]]) -> Iterator[Lesson]:
    """From several pairs of attempts at one problem. Each attempt answers for its own reward."""
    judged = ((pair, is_right(pair[0]), is_right(pair[1])) for pair in pairs)
    decided = [(x, rewards(stage, a, b)) for x, a, b in judged if a is not None and b is not None]
    firsts, seconds = (advantages([earned[turn] for _, earned in decided]) for turn in (0, 1))
    for ((first, second), _), one, two in zip(decided, firsts, seconds, strict=True):
        kl = KL + FIRST_ATTEMPT_KL * (stage == 1)
        yield Start(first.problem).to_reinforce(first, one, kl)
        yield _again(first).to_reinforce(second, two, KL)


def exam(examples: Sequence[Example], tokens: int, model: Model) -> list[Marks]:
    marks: list[Marks] = []
    pairs = two_attempts(Solver(model, tokens), [Start(each.problem) for each in examples])
    for example, (first, second) in zip(examples, pairs, strict=True):
        last, at_first = solved(example, second), bool(is_right(first))
        changes = {
            "second_minus_first": last["right"] - at_first,
            "wrong_to_right": last["right"] > at_first,
            "right_to_wrong": last["right"] < at_first,
        }
        marks.append({**last, "right_at_first": at_first, **changes})
    return marks
