"""Search for the best correction of a checked solution."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Protocol

from correction.checking.derivation import Derivation
from correction.checking.solution import conclude
from correction.mending.gate.truth import is_sound
from correction.records.budget import OutOfWorkError
from correction.search.draft import Attempt, Draft, Script
from correction.search.reward import reward
from correction.search.tree import Budget, search


class Mender(Protocol):
    """A set of moves: the exact ones, or those that follow a guide."""

    @property
    def work(self) -> Script: ...

    def routine(self, draft: Draft) -> Iterator[Draft]:
        """What a rollout may do with the next step. It takes the first."""

    def moves(self, draft: Draft) -> Iterator[Draft]:
        """Everything that may be done with the next step, the routine first."""

    def afterthoughts(self, attempt: Attempt) -> Iterator[Draft]:
        """Moves that are worth trying only once a rollout has ended badly."""

    def finish(self, draft: Draft) -> Draft:
        """Add the lines that take sound but unfinished work to the answer."""

    def flaws(self, draft: Draft) -> int:
        """How many lines of a finished draft are out of place."""


def rollout(mender: Mender, draft: Draft) -> Attempt:
    trail = [draft]
    while trail[-1].position < len(mender.work.original.lines):
        following = next(mender.routine(trail[-1]), None)
        if following is None:
            return Attempt(tuple(trail), None)
        trail.append(following)
    trail[-1] = mender.finish(trail[-1])
    return Attempt(tuple(trail), conclude(trail[-1].derivation), mender.flaws(trail[-1]))


def children(mender: Mender, attempt: Attempt) -> Iterator[Attempt]:
    """Every other move at each step that the rollout passed, from where it stopped backwards."""
    with suppress(OutOfWorkError):
        if attempt.flaws:
            yield from (rollout(mender, other) for other in mender.afterthoughts(attempt))
        for draft in reversed(attempt.trail[:-1] if attempt.ending else attempt.trail):
            untried = islice(mender.moves(draft), draft is not attempt.draft, None)
            yield from (rollout(mender, other) for other in untried)
        yield from (rollout(mender, other) for other in mender.afterthoughts(attempt))


def repair(mender: Mender, budget: Budget) -> Attempt | None:
    """The sound correction that keeps most of the student's work, if one is found."""
    work = mender.work
    start = Attempt((Draft(Derivation(work.original.task), updates=work.updates),), None)
    with suppress(OutOfWorkError):
        start = rollout(mender, start.draft)
    value = partial(reward, steps=len(work.original.lines))
    best = search(start, partial(children, mender), value, budget)
    return best if is_sound(best.ending) and not best.flaws else None
