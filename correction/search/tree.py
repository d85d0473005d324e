"""Monte Carlo tree search, after SMRC (arXiv 2511.14684). It knows no mathematics."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

State = TypeVar("State")


@dataclass(frozen=True)
class Budget:
    good_enough: float = 0.96
    """θ: the search stops at a path with this reward."""
    attempts: int = 60
    """T: or after this many expansions."""
    exploration: float = 0.05
    width: int = 1
    """How many leaves are expanded at once."""


@dataclass
class _Node(Generic[State]):
    state: State
    reward: float
    untried: Iterator[State] | None
    children: list[_Node[State]] = field(default_factory=list)
    expansions: int = 0
    visits: int = 1
    total: float = 0

    @property
    def is_spent(self) -> bool:
        return self.untried is None and all(child.is_spent for child in self.children)


def search(
    root: State,
    expand: Callable[[State], Iterator[State]],
    reward: Callable[[State], float],
    budget: Budget,
    complete: Callable[[list[State]], list[State]] = list,
) -> State:
    """The best state found. `expand` gives a state's children, the most promising first.

    Where a child is costly to make, `expand` can give a plan for it, and `complete` then makes
    all the children of one round together.
    """

    def node(state: State) -> _Node[State]:
        value = reward(state)
        return _Node(state, value, expand(state), total=value)

    top = best = node(root)
    for _ in range(math.ceil(budget.attempts / budget.width)):
        if best.reward >= budget.good_enough or top.is_spent:
            break
        picks = list(_picks(top, budget))
        for (path, _plan), state in zip(picks, complete([plan for _, plan in picks]), strict=True):
            child = node(state)
            if child.reward <= path[-1].reward:
                continue  # Pruned: it is no better than its parent.
            path[-1].children.append(child)
            for ancestor in path:
                ancestor.visits += 1
                ancestor.total += child.reward
            best = max(best, child, key=lambda found: found.reward)
    return best.state


def _picks(top: _Node[State], budget: Budget) -> Iterator[tuple[list[_Node[State]], State]]:
    """One round's leaves, each with its next child. A pick counts against picking it again."""
    for _ in range(budget.width):
        if top.is_spent:
            return
        path = _select(top, budget.exploration)
        leaf = path[-1]
        leaf.expansions += 1
        state = next(leaf.untried or iter(()), None)
        if state is None:
            leaf.untried = None
        else:
            yield path, state


def _select(node: _Node[State], exploration: float) -> list[_Node[State]]:
    """Descend by UCT. Giving a node one more child competes with entering the children it has."""

    def bound(mean: float, tries: int) -> float:
        return mean + exploration * math.sqrt(math.log(node.visits + node.expansions) / tries)

    live = [child for child in node.children if not child.is_spent]
    scores = [bound(child.total / child.visits, child.visits + child.expansions) for child in live]
    if not live or (node.untried is not None and bound(node.reward, node.expansions) > max(scores)):
        return [node]
    return [node, *_select(live[scores.index(max(scores))], exploration)]
