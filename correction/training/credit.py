"""Turn the scores of a tree's leaves into a value for each of its nodes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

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


def _lineages(node: Node[Step]) -> Iterator[list[Node[Step]]]:
    """The way down to each leaf, first children first."""
    if not node.children:
        yield [node]
    for child in node.children:
        yield from ([node, *line] for line in _lineages(child))
