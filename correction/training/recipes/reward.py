"""SMRC's process reward (arXiv 2511.14684): a model grows trees, and is tuned on their values.

A value is learned as the chance of answering Yes, so the scorer stays an ordinary chat model.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil
from random import Random
from statistics import fmean

from correction.evaluation.figures import Marks
from correction.llm import prompts
from correction.llm.protocol import Model
from correction.llm.tuned import TunedScorer
from correction.records.problem import Problem
from correction.training.credit import Node, even_share
from correction.training.exam import Exam
from correction.training.examples import Example, UnusableError
from correction.training.losses import valuation
from correction.training.policy import Lesson
from correction.training.rollouts import PATIENCE, Solver, Start
from correction.training.run import Run
from correction.training.verifier import Rollout, is_right

DEPTH = 2
"""Below this, a branch goes on to its end without forking."""
WIDTH = 2
"""How many nodes of a level fork."""
Leaves = tuple[str, list[tuple[tuple[str, ...], int]]]
"""A problem, and each of its solutions with its score."""


def train(run: Run) -> Exam:
    def leaves(examples: Sequence[Example], chance: Random) -> list[Leaves]:
        return grow([x.problem for x in examples], run.solver(chance), run.settings.samples)

    size, held_out = run.settings.batch, run.held_out
    forest = run.gather(
        "Growing trees", run.settings.rounds, lambda _, x: leaves(run.draw(run.examples, x), x)
    )
    unseen = run.gather(
        "Growing held-out trees",
        ceil(len(held_out) / size),
        lambda n, chance: leaves(held_out[n * size :][:size], chance),
    )
    # Leaves that all score alike show how hard a problem is, and not which step is right.
    if not (trees := [list(lessons(*each)) for each in forest if _is_mixed(each)]):
        raise UnusableError(
            "The model solved no problem both rightly and wrongly. Try more rounds."
        )
    run.learn(
        "Learning values",
        run.settings.steps,
        lambda chance: run.draw(chance.choice(trees), chance),
        valuation,
    )
    return partial(exam, list(filter(_is_mixed, unseen)))


def grow(problems: Sequence[Problem], solver: Solver, samples: int) -> list[Leaves]:
    """Breadth first. Each rollout is a whole branch, and the next level forks from its steps."""
    found: dict[Problem, dict[tuple[str, ...], int]] = {problem: {} for problem in problems}
    for depth in range(DEPTH):
        starts = [
            Start(problem, kept)
            for problem, leaves in found.items()
            for kept in list(dict.fromkeys(steps[:depth] for steps in leaves or [()]))[:WIDTH]
            if len(kept) == depth
        ]
        for rollouts in solver.often(starts, max(2, samples >> depth)):
            for rollout in rollouts:
                if rollout.steps and (score := _score(rollout)):
                    found[rollout.problem][tuple(rollout.steps)] = score
    return [(problem.text, list(leaves.items())) for problem, leaves in found.items()]


def lessons(problem: str, leaves: Sequence[tuple[tuple[str, ...], int]]) -> Iterator[Lesson]:
    """Right leaves are shared out first, so a step that can lead to the answer is never blamed."""
    nodes: dict[tuple[str, ...], Node[str]] = {(): Node()}
    for steps, score in sorted(leaves, key=lambda leaf: -leaf[1]):
        for path in (steps[: n + 1] for n in range(len(steps))):
            if path not in nodes:
                nodes[path] = Node(path)
                nodes[path[:-1]].children.append(nodes[path])
        nodes[steps].score = score
    for node, value in even_share(nodes[()]).items():
        if node.path:
            prompt = prompts.valuing(problem, node.path)
            yield Lesson(prompt, prompts.YES, ends=False, value=(1 + value) / 2)


def exam(forest: Sequence[Leaves], model: Model) -> list[Marks]:
    """How often a right solution is valued above a wrong one to the same problem."""
    marks: list[Marks] = []
    for problem, leaves in forest:
        values = TunedScorer(model).values(problem, [steps for steps, _ in leaves], PATIENCE)
        good, bad = (
            [value for value, (_, score) in zip(values, leaves, strict=True) if score == wanted]
            for wanted in (1, -1)
        )
        marks.append({"ordered": fmean(0.5 if a == b else a > b for a in good for b in bad)})
    return marks


def _score(rollout: Rollout) -> int | None:
    return {True: 1, False: -1, None: None}[is_right(rollout)]


def _is_mixed(tree: Leaves) -> bool:
    return len({score for _, score in tree[1]}) > 1
