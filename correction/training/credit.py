"""Turn the scores of a tree's leaves into a value for each of its nodes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, Generic, TypeVar

Step = TypeVar("Step")


@dataclass(eq=False)
class Node(Generic[Step]):
    path: tuple[Step, ...] = ()
    children: list[Node[Step]] = field(default_factory=list)
    score: int | None = None
    """For a leaf: 1 if it has the answer, and -1 if not."""

    def walk(self) -> Iterator[Node[Step]]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def scores(self) -> list[int]:
        """Those of the leaves below it."""
        return [node.score for node in self.walk() if node.score]


Credit = Callable[[Node[Step]], dict[Node[Step], float]]


def even_share(root: Node[Step]) -> dict[Node[Step], float]:
    """SMRC's: each leaf's difference from its nearest scored ancestor, in equal parts."""
    values = {root: 0.0}
    for *line, leaf in _lineages(root):
        assert leaf.score
        scored = [node for node in line if node in values]
        between, start = [*line[len(scored) :], leaf], values[scored[-1]]
        for count, node in enumerate(between, start=1):
            values[node] = start + (leaf.score - start) * count / len(between)
    return values


def mean_leaf(root: Node[Step]) -> dict[Node[Step], float]:
    """What can be expected of going on from a node at random."""
    return {node: fmean(node.scores) for node in root.walk()}


def best_leaf(root: Node[Step]) -> dict[Node[Step], float]:
    """Whether the answer can still be reached, so the step that loses it takes all the blame."""
    return {node: max(node.scores) for node in root.walk()}


CREDITS: dict[str, Credit[Any]] = {
    "even-share": even_share,
    "mean-leaf": mean_leaf,
    "best-leaf": best_leaf,
}


def _lineages(node: Node[Step]) -> Iterator[list[Node[Step]]]:
    """The way down to each leaf, first children first."""
    if not node.children:
        yield [node]
    for child in node.children:
        yield from ([node, *line] for line in _lineages(child))
