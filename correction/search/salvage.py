"""How much of a replay that failed is true, so that the correction can go on from there."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise

from correction.algebra.floats import estimate
from correction.checking.accounts import add_step
from correction.checking.by_world import by_name, has_value
from correction.checking.derivation import Derivation
from correction.expressions.tree import numbers
from correction.records.result import Change
from correction.search.draft import Draft, Entry, Script
from correction.search.moves import Exact
from correction.search.sketch import Sketch
from correction.search.taking_up import with_the_rest_dropped


def finished(sketch: Sketch) -> tuple[Entry, ...]:
    original = sketch.original
    so_far = reduce(add_step, sketch.texts, Derivation(original.task))
    draft = Exact(Script(original)).finish(Draft(so_far, len(original.lines), sketch.entries))
    return with_the_rest_dropped(original, draft.entries) * (draft.entries != sketch.entries)


def while_true(start: Sketch, trail: Sequence[Sketch]) -> Iterator[Sketch]:
    for before, after in pairwise((start, *trail)):
        is_changed = after.entries[-1].change not in (Change.KEPT, None)
        is_whole = all(entry.change for entry in after.entries)
        if (
            not (after.is_sure and is_whole)
            or _concludes(before)
            or not (_is_true(before, after) if is_changed else _says_nothing_new(before, after))
        ):
            return
        if is_changed:
            yield after


def _concludes(sketch: Sketch) -> bool:
    """Whether the next step is the student's last, and only gives their answer."""
    facts = sketch.original.facts_of(sketch.position)
    is_last = sketch.position == len(sketch.original.lines) - 1
    return is_last and all(fact.is_mention for fact in facts)


def _says_nothing_new(before: Sketch, after: Sketch) -> bool:
    """Whether a line that stays is true, or has no calculation to be false."""
    facts = after.original.facts_of(before.position)
    return _is_true(before, after) or not any(numbers(fact.expr) for fact in facts)


def _is_true(before: Sketch, after: Sketch) -> bool:
    """Whether a right solution has the equation, or else the value, that the new lines end with."""
    world = after.original.task.world
    relations = after.ledger.relations[len(before.ledger.relations) :]
    if relations:
        return bool(by_name(world, relations[-1].new))
    results = [pair for pair in after.ledger.pairs[len(before.ledger.pairs) :] if not pair.is_part]
    changed = [pair for pair in results if pair.is_changed] or results[-1:]
    return bool(changed) and all(has_value(world, pair.new) for pair in (*changed, *results[-1:]))


def goes_astray(before: Sketch, after: Sketch) -> bool:
    if _is_true(before, after):
        return False
    results = [pair.new for pair in after.ledger.pairs[len(before.ledger.pairs) :][-1:]]
    task = after.original.task
    return any(
        not has_value(task.world, x) and not (x.args == () and abs(estimate(x)) in task.numbers)
        for x in results
    )
