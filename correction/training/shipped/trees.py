"""Grow a tree of continuations from a worked solution: its own steps, and plausible wrong ones."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from math import isclose
from random import Random

from correction.algebra.numerals import numeral
from correction.algebra.values import tidy
from correction.evidence.edits import edits
from correction.evidence.quantities import value_in
from correction.expressions.tree import Expr, Op
from correction.search.calculations import Calculation, Story
from correction.training.credit import Node

WRONG_TURNS = 3
"""How many wrong children the worked solution's own node has. Any other node has one."""
WIDTH = 6
"""A level with this many nodes has no room for second mistakes."""
TRIES = 12
LARGEST = 1e12


def grow(story: Story, worked: Sequence[Calculation], chance: Random) -> Node[Calculation]:
    """Breadth first. A node's first child goes on as the worked solution does."""
    root = Node[Calculation]()
    level = [root]
    for step in worked:
        below: list[Node[Calculation]] = []
        for node in level:
            onward = _carried(step, worked, node.path)
            turns = WRONG_TURNS if node is level[0] else len(below) < WIDTH
            wrong = islice(_wrong_turns(story, node.path, onward, chance), turns)
            node.children = [Node((*node.path, new)) for new in (onward, *wrong)]
            below += node.children
        level = below
    for leaf in level:
        leaf.score = 1 if isclose(leaf.path[-1].result.value, worked[-1].result.value) else -1
    return root


def _carried(
    step: Calculation, worked: Sequence[Calculation], path: Sequence[Calculation]
) -> Calculation:
    """A step of the worked solution, on the values that this path has come to."""
    values = {
        theirs.result.value: ours.result.value for theirs, ours in zip(worked, path, strict=False)
    }

    def carry(node: Expr) -> Expr | None:
        old = float(node.value) if node.op is Op.NUMBER else None
        return _written(values[old]) if old in values and values[old] != old else None

    new = step.sum.rewrite(carry)
    return step if new is step.sum else _worked_out(step, new)


def _wrong_turns(
    story: Story, path: Sequence[Calculation], step: Calculation, chance: Random
) -> Iterator[Calculation]:
    """Each kind of edit is as likely as another, and the results look as a student's would."""
    at_hand = sorted({n.value for n in (*story.givens, *(done.result for done in path))})
    by_kind = defaultdict(list)
    for edit in edits(
        step.sum, [_written(x) for x in chance.sample(at_hand, min(3, len(at_hand)))]
    ):
        if edit.result.core.args:
            by_kind[edit.kind].append(edit.result)
    seen = {step.result.value}
    for _ in range(TRIES if by_kind else 0):
        wrong = _worked_out(step, chance.choice(chance.choice(list(by_kind.values()))))
        value = wrong.result.value
        # A student who gets -3 or 4.1667 apples usually thinks again.
        looks_right = value > 0 and (value % 1 == 0 or step.result.value % 1 != 0)
        if value not in seen and (looks_right or chance.random() < 1 / 4):
            seen.add(value)
            yield wrong


def _worked_out(step: Calculation, new: Expr) -> Calculation:
    """Another sum in the same sentence. One with no value, or an absurd one, comes to 0."""
    value = value_in(new) or 0
    result = replace(step.result, value=round(value, 4) if abs(value) < LARGEST else 0)
    return replace(step, sum=new, result=result)


def _written(value: float) -> Expr:
    return numeral(tidy(value), decimals=True)
