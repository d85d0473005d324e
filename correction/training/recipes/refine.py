"""Reason, Reward, Refine: numbered steps, and then revising on feedback that fits the mistake."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from correction.evaluation.figures import Marks
from correction.llm import prompts
from correction.llm.protocol import Model
from correction.training.exam import Exam, solved
from correction.training.examples import Example
from correction.training.losses import advantages, imitation, reinforcement
from correction.training.policy import Lesson
from correction.training.rollouts import Solver, Start
from correction.training.run import Run
from correction.training.verifier import Rollout, first_mistake, is_right

KL = 0.05


def train(run: Run) -> Exam:
    def worked(chance: Random) -> Iterator[Lesson]:
        return (
            Start(x.problem).to_imitate(numbered(x.worked)) for x in run.draw(run.examples, chance)
        )

    def revisions(chance: Random) -> Iterator[Lesson]:
        """A student's own attempt is used in place of a sampled one."""
        solver, examples = run.solver(chance), run.draw(run.examples, chance)
        firsts = solver.once([Start(x.problem) for x in examples if not x.attempt])
        firsts += [
            Rollout(x.problem, "\n".join(numbered(x.attempt))) for x in examples if x.attempt
        ]
        starts = list(filter(None, map(with_feedback, firsts)))
        for start, tries in zip(starts, solver.often(starts, run.settings.samples), strict=True):
            decided = [(each, earned) for each in tries if (earned := reward(each)) is not None]
            gains = advantages([earned for _, earned in decided])
            for (each, _), gain in zip(decided, gains, strict=True):
                yield start.to_reinforce(each, gain, KL)

    run.learn("Numbered steps", run.settings.steps, worked, imitation)
    run.anchor()
    run.learn("Revising", run.settings.rounds, revisions, reinforcement)
    return partial(exam, run.held_out, run.settings.tokens)


def numbered(steps: Sequence[str]) -> list[str]:
    return [f"Step {n}: {step}" for n, step in enumerate(steps, start=1)]


def with_feedback(first: Rollout) -> Start | None:
    if is_right(first) is not False or not (mistake := first_mistake(first)):
        return None
    cause = f"The mistake is in step {mistake.step + 1}. {mistake.reflection} {mistake.advice}"
    return Start(first.problem, rounds=[(first.text, prompts.rejection(cause))])


def reward(revision: Rollout) -> float | None:
    """1 if it is right, or else how far it got. That is out of the worked solution's length, so
    that a longer way round earns no more."""
    if (verdict := is_right(revision)) is not False:
        return verdict and 1
    if revision.is_cut_short:
        return 0
    length = len(revision.problem.reference)
    mistake = first_mistake(revision)
    return min(mistake.sound, length) / (length + 1) if mistake else None


def exam(examples: Sequence[Example], tokens: int, model: Model) -> list[Marks]:
    """`right` is after one round of feedback, where the verifier has any to give."""
    solver = Solver(model, tokens)
    firsts = solver.once([Start(each.problem) for each in examples])
    starts = {first: start for first in firsts if (start := with_feedback(first))}
    revised = dict(zip(starts, solver.once(list(starts.values())), strict=True))
    return [
        {**solved(example, revised.get(first, first)), "right_at_first": bool(is_right(first))}
        for example, first in zip(examples, firsts, strict=True)
    ]
