"""Search for the best correction of a checked solution."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice

from correction.algebra.bounds import OutOfTimeError
from correction.checking.answers import outcome_of
from correction.checking.solution import conclude
from correction.derivation.graph import Derivation
from correction.search.draft import Attempt, Draft, Work
from correction.search.moves import MOVES, finish, keep_or_recompute, reconsider
from correction.search.reward import is_sound, reward
from correction.search.tree import Budget, search


def rollout(work: Work, draft: Draft) -> Attempt:
    trail = [draft]
    while trail[-1].position < len(work.original.lines):
        following = next(keep_or_recompute(work, trail[-1]), None)
        if following is None:
            return Attempt(tuple(trail), None)
        trail.append(following)
    trail[-1] = finish(work.original, trail[-1], outcome_of(trail[-1].derivation))
    return Attempt(tuple(trail), conclude(trail[-1].derivation))


def _alternatives(work: Work, attempt: Attempt) -> Iterator[Draft]:
    steps = len(work.original.lines)
    passed = {draft.position: draft for draft in attempt.trail if draft.position < steps}
    for draft in reversed(passed.values()):
        moves = chain.from_iterable(move(work, draft) for move in MOVES)
        yield from islice(moves, draft is not attempt.draft, None)
    # Only the key can bear a suspicion out, and only one: two would be guessing.
    unused = not any(entry.suspicion for entry in attempt.draft.entries)
    for suspicion in (
        work.suspicions if attempt.ending and unused and work.original.task.keys else ()
    ):
        if suspicion.fact.step in passed:
            yield from reconsider(work, passed[suspicion.fact.step], suspicion)


def children(work: Work, attempt: Attempt) -> Iterator[Attempt]:
    """Every other move at each step that the rollout passed, from where it stopped backwards."""
    with suppress(OutOfTimeError):
        yield from (rollout(work, draft) for draft in _alternatives(work, attempt))


def repair(work: Work, budget: Budget = Budget()) -> Attempt | None:  # noqa: B008
    """The sound correction that keeps most of the student's work, if one is found."""
    start = Attempt((Draft(Derivation(work.original.task), updates=work.updates),), None)
    with suppress(OutOfTimeError):
        start = rollout(work, start.draft)
    best = search(
        start, partial(children, work), partial(reward, steps=len(work.original.lines)), budget
    )
    return best if is_sound(best.ending) else None
