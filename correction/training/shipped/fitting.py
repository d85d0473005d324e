"""Fit the process model to the values of a forest's nodes, and measure it on another forest."""

from __future__ import annotations

import math
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean

from correction.search.calculations import Calculation, Story
from correction.search.features import Ledger
from correction.search.process import SCALE, SLOTS, ProcessModel, slots_of, squashed
from correction.training.credit import Credit, Node

EPOCHS = 2
RATE = 0.05
Sums = Node[Calculation]


@dataclass(frozen=True)
class Tree:
    root: Sums
    slots: dict[Sums, Sequence[int]]
    """The hashed features of the path to each node but the root."""


@dataclass(frozen=True)
class Accuracy:
    """The shares of pairs that are put in the right order. Chance is a half."""

    steps: float
    """Of two siblings, the one from which the answer can be reached."""
    solutions: float
    """Of two leaves, the one with the answer."""


def described(story: Story, root: Sums) -> Tree:
    def below(node: Sums, ledger: Ledger, slots: list[int]) -> Iterator[tuple[Sums, Sequence[int]]]:
        for child in node.children:
            after, features = ledger.after(child.path[-1])
            so_far = slots + slots_of(features)
            yield child, array("H", so_far + slots_of(after.loose_ends()))
            yield from below(child, after, so_far)

    return Tree(root, dict(below(root, Ledger(story), [])))


def fit(forest: Sequence[Tree], credit: Credit[Calculation], chance: Random) -> ProcessModel:
    """Logistic regression by AdaGrad."""
    examples = [
        (tree.slots[node], value)
        for tree in forest
        for node, value in credit(tree.root).items()
        if node is not tree.root
    ]
    weights, squares = [0.0] * SLOTS, [1.0] * SLOTS
    for _ in range(EPOCHS):
        chance.shuffle(examples)
        for slots, value in examples:
            error = value - squashed(sum(map(weights.__getitem__, slots)))
            for slot in slots:
                squares[slot] += error * error
                weights[slot] += RATE * error / math.sqrt(squares[slot])
    return ProcessModel(tuple(round(SCALE * weight) for weight in weights))


def accuracy(model: ProcessModel, forest: Sequence[Tree]) -> Accuracy:
    def orderings(tree: Tree, rivals: list[Sums]) -> Iterator[float]:
        scores = {node: model.score(tree.slots[node]) for node in rivals}
        good = [score for node, score in scores.items() if 1 in node.scores]
        bad = [score for node, score in scores.items() if 1 not in node.scores]
        return (0.5 if a == b else a > b for a in good for b in bad)

    steps, solutions = list[float](), list[float]()
    for tree in forest:
        steps += (x for node in tree.root.walk() for x in orderings(tree, node.children))
        solutions += orderings(tree, [node for node in tree.slots if node.score])
    return Accuracy(fmean(steps or [0.5]), fmean(solutions or [0.5]))
