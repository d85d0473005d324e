"""A correction can be true line by line, reach the answer, and still make no sense as a whole."""

from __future__ import annotations

from itertools import combinations

from correction.evidence.guide import SMALL, Guide
from correction.evidence.quantities import Quantity, alike
from correction.evidence.working import Working
from correction.records.result import Change
from correction.search.draft import Draft


def flaws(draft: Draft, guide: Guide) -> int:
    """How many calculations lead nowhere, come from nowhere, or are done twice."""
    now = Working(draft.derivation)
    if not now.is_arithmetic:
        return 0
    changes = [entry.change for entry in draft.entries if entry.change]
    sums = [quantity for quantity in now.quantities if quantity.sum]
    repeats = (
        {changes[a.step], changes[b.step]} > {Change.ADDED} and a.is_same_sum(b)
        for a, b in combinations(sums, 2)
    )
    groundless = (
        changes[q.step] is Change.RECOMPUTED and _is_groundless(q, now, guide) for q in sums
    )
    return len(dead_ends(now, guide)) + sum(repeats) + sum(groundless)


def dead_ends(working: Working, guide: Guide) -> list[Quantity]:
    """The sums that the answer does not need, and whose value the guide has only by chance."""
    answer = guide.answer
    ends = [q for q in working.quantities if answer and q.is_worked and answer.gives(q.stated)]
    needed = working.behind(ends[-1]) if ends else working.quantities
    return [
        quantity
        for quantity in working.quantities
        if quantity.sum
        and quantity not in needed
        and not guide.means_alike(working, quantity)
        and not any(map(quantity.is_same_sum, needed))
    ]


def _is_groundless(quantity: Quantity, working: Working, guide: Guide) -> bool:
    return any(
        value > SMALL
        and not working.maker(quantity, value)
        and not any(alike(value, given) for given in (100, *working.givens))
        and not guide.takes_as_known(value)
        for value in quantity.operands
    )
