"""Search for the best correction of a checked solution."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from correction.algebra.bounds import OutOfTimeError, time_limit
from correction.limits import SECONDS
from correction.checking.outcome import outcome_of
from correction.checking.solution import conclude
from correction.derivation.graph import Derivation
from correction.search.draft import Attempt, Draft
from correction.search.moves import MOVES, finish, keep_or_recompute
from correction.search.reward import is_sound, reward
from correction.search.tree import Budget, search


def rollout(original: Derivation, draft: Draft) -> Attempt:
    trail = [draft]
    while trail[-1].position < len(original.lines):
        following = next(keep_or_recompute(original, trail[-1]), None)
        if following is None:
            return Attempt(tuple(trail), None)
        trail.append(following)
    trail[-1] = finish(original, trail[-1], outcome_of(trail[-1].derivation))
    return Attempt(tuple(trail), conclude(trail[-1].derivation))


def children(original: Derivation, attempt: Attempt) -> Iterator[Attempt]:
    """Every other move at each step that the rollout passed, from where it stopped backwards."""
    for draft in reversed(attempt.trail):
        if draft.position < len(original.lines):
            moves = chain.from_iterable(move(original, draft) for move in MOVES)
            taken = draft is not attempt.draft
            yield from (rollout(original, new) for new in islice(moves, taken, None))


def repair(original: Derivation, budget: Budget = Budget()) -> Attempt | None:  # noqa: B008
    """The sound correction that keeps most of the student's work, if one is found."""
    try:
        with time_limit(SECONDS):
            best = search(
                rollout(original, Draft(Derivation(original.task))),
                partial(children, original),
                partial(reward, steps=len(original.lines)),
                budget,
            )
    except OutOfTimeError:
        return None
    return best if is_sound(best.ending) else None
