"""Finish a model's repair by exact replay, where its idea is right and its arithmetic is not."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from correction.assisted.splicing import spliced
from correction.checking.derivation import Derivation
from correction.checking.solution import check_as
from correction.expressions.tree import Expr, Op, is_equation, is_statement
from correction.mending.replay.amounts import regrouped
from correction.records.result import Change
from correction.search.draft import Entry
from correction.search.leads import Leads
from correction.search.sketch import Sketch


def with_the_rest_replayed(leads: Leads, entries: Sequence[Entry]) -> Iterator[tuple[Entry, ...]]:
    """Only its first changed line is taken. The student's own later lines go on from that."""
    original = leads.case.derivation
    place = next((n for n, x in enumerate(entries) if x.change is not Change.KEPT), None)
    if place is None or entries[place].change is not Change.FIXED:
        return
    texts = [entry.text or "" for entry in entries[: place + 1]]
    new = check_as(original.task, texts).derivation.facts_of(place)
    old = original.facts_of(place)
    if len(new) != len(old):
        return
    claims = zip((regrouped(x.claim.expr) for x in old), new, strict=True)
    pairs = [(a, _as_long_as(a, regrouped(b.claim.expr).fresh())) for a, b in claims]
    changed = {n: pair for n, pair in enumerate(pairs) if pair[0].fresh() != pair[1]}
    if not changed or not all(_have_one_shape(*pair) for pair in changed.values()):
        return
    is_false = any(fact.finding.link for fact in new)
    seeds = {n: _to_be_worked_out(a, b) if is_false else b for n, (a, b) in changed.items()}
    first = next(leads.start(place).next_lines(seeds))
    later = first.rolled_out()[-1].entries
    yield later if is_false else (*entries[: place + 1], *later[place + 1 :])


def _as_long_as(old: Expr, new: Expr) -> Expr:
    """Less the sides of a chain that only show more working than the student did."""
    if old.op is new.op is Op.CHAIN and is_equation(old) and is_equation(new):
        sides = (*new.args[:-1][: len(old.args) - 1], new.args[-1])
        return old.with_args(sides) if len(sides) == len(old.args) else new
    return new


def _have_one_shape(old: Expr, new: Expr) -> bool:
    if not (is_statement(old) or is_statement(new)):
        return old.has(Op.LIST, Op.PLUS_MINUS) == new.has(Op.LIST, Op.PLUS_MINUS)
    is_alike = (old.op, len(old.args)) == (new.op, len(new.args))
    return is_alike and all(map(_have_one_shape, old.args, new.args))


def _to_be_worked_out(old: Expr, new: Expr) -> Expr:
    """A replay works out again each side that is still the student's."""
    return new.with_args([*new.args[:-1], old.args[-1]]) if new.op is Op.CHAIN else new


def with_its_slips_mended(
    original: Derivation, entries: Sequence[Entry]
) -> Iterator[tuple[Entry, ...]]:
    """The model's own lines, worked out again from the first false sum. The key plays no part."""
    texts = [entry.text for entry in entries if entry.text is not None]
    theirs = check_as(replace(original.task, keys=()), texts).derivation
    for slip in theirs.mistakes[:1]:
        sketch = Sketch.of(theirs)
        for _ in range(slip.step):
            sketch = sketch.keeping()
        yield spliced(original, sketch.rolled_out()[-1].texts)
