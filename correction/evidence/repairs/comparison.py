"""A right solution, and the student's lines so far, as the repairs of one claim draw on them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from correction.algebra.floats import estimate
from correction.checking.by_world import agree
from correction.checking.derivation import Derivation, Fact
from correction.checking.meaning import is_label, is_named_function
from correction.evidence.case import Case
from correction.evidence.edits import Edit, Kind, edits, restructurings
from correction.evidence.repairs.kinship import Kinship
from correction.evidence.targets import Target, Targets
from correction.expressions.tree import (
    ONE,
    TWO,
    Expr,
    Op,
)
from correction.mending.provenance import Reader, amounts_in, values_in
from correction.mending.replay.amounts import (
    is_amount,
)
from correction.reading.phrases import topic
from correction.records.budget import spend

COSTS = {Kind.OPERAND: 1, Kind.OPERATION: 0.9, Kind.ORDER: 0.9, Kind.EXTRA: 1.1, Kind.LEFT_OUT: 1.2}


WHOLE = 2
"""What it costs to put a right solution's calculation in place of the student's."""


MOST_NUMBERS, MOST_OF_A_KIND, MOST_WANTED = 16, 5, 40


@dataclass(frozen=True)
class Repair:
    fact: Fact
    claim: Expr
    """With its mistake put right, and its later sides still as they were."""
    cost: float
    borrowed: tuple[Fact, ...] = ()
    """The right solution's claims that work out a number which this needs."""
    is_sure: bool = False
    """Whether a right solution has this very line. A guess stands only if it leads to the key."""


@dataclass(frozen=True)
class Comparison:
    case: Case
    so_far: Derivation
    """The lines before the one to be repaired."""
    targets: Targets

    @cached_property
    def own(self) -> Targets:
        return Targets(self.so_far)

    @cached_property
    def reader(self) -> Reader:
        reader = Reader(self.so_far)
        for fact in self.so_far.facts:
            reader.skim(fact)
        return reader

    @cached_property
    def wanted(self) -> list[Target]:
        """The values that the work has not yet come to, the nearest first."""
        have = [target.value for target in self.own.values if target.is_whole]
        values = self.targets.values
        found = [target for target in values if not any(agree(target.value, x) for x in have)]
        return found[:MOST_WANTED]

    @cached_property
    def numbers(self) -> list[Expr]:
        own = (t.expr for t in self.own.values if t.is_whole and is_amount(t.expr))
        theirs = self.targets.numbers
        found = {estimate(x): x for x in (*theirs, *own, ONE, TWO)}
        keys = self.case.replay.targets
        return [
            x
            for value, x in found.items()
            if value in self.reader.given or not any(agree(value, k) for k in keys)
        ][-MOST_NUMBERS:]

    @cached_property
    def kinship(self) -> Kinship:
        return Kinship(self.own, self.targets)

    @property
    def stated(self) -> set[float]:
        return self.reader.given | set(self.reader.results)

    def is_established(self, value: float) -> bool:
        """Whether it is the problem's or an earlier line's, and so was not thought of here."""
        is_given = abs(value) in self.reader.given
        return is_given or abs(value) in self.reader.results

    def guide_writes(self, value: float) -> bool:
        written = self.targets.numbers
        return any(agree(abs(value), abs(estimate(x))) for x in written)

    def runs_ahead(self, edit: Edit, twin: Fact) -> bool:
        """Whether it brings in a number that the right solution only gets from its twin."""
        brought = abs(edit.values[1]) if edit.kind in (Kind.OPERAND, Kind.LEFT_OUT) else 0
        facts = self.targets.derivation.facts
        starts = [
            *(f.expr for f in facts[: facts.index(twin)]),
            *(
                twin.expr.args[:-1]
                if is_amount(twin.result) and not twin.start.symbols
                else [twin.expr]
            ),
        ]
        had = (x for start in starts for x in values_in(start))
        is_new = brought not in (0, 1, 2) and not self.is_established(brought)
        return is_new and not any(agree(brought, x) for x in had)

    def edits(self, side: Expr) -> Iterator[Edit]:
        spend(len(self.numbers) * side.size * 2)
        yield from edits(side, self.numbers)
        yield from restructurings(side)

    def unlikeness(self, fact: Fact, target: Target) -> float:
        """By their names and words, and by how far on in the right solution the target is."""
        ours = topic(self.case.derivation.lines[fact.step].text)
        theirs = topic(self.targets.derivation.lines[target.fact.step].text)
        is_namesake = is_label(fact.start) and fact.start.fresh() == target.fact.start.fresh()
        skipped = {
            t.fact.step for t in self.wanted if t.is_whole and t.fact.step < target.fact.step
        }
        return (
            0.1 * len(skipped)
            - 0.3 * is_namesake
            - 0.5 * len(ours & theirs) / max(len(ours | theirs), 1)
        )

    def borrowing(
        self, fact: Fact, new: Expr, cost: float, *, is_sure: bool = False
    ) -> Iterator[Repair]:
        """With the right solution's working for each number that a reader could not place."""
        needed: list[Fact] = []
        waiting = amounts_in(new)
        for amount in waiting:
            value = estimate(amount)
            is_seen = self.reader.has_seen(amount)
            makers = [t for t in self.targets.giving(value) if t.is_whole and not is_amount(t.expr)]
            if (
                is_seen
                or not makers
                or makers[0].fact in needed
                or agree(value, estimate(new)) > is_amount(new)
            ):
                continue
            if value > 12 or not self.reader.follows(amount):
                needed.append(makers[0].fact)
                waiting += amounts_in(makers[0].expr)
        if len(needed) < 3:
            borrowed = tuple(sorted(needed, key=lambda f: f.step))
            yield Repair(fact, new, cost + 0.5 * len(needed), borrowed, is_sure)


def is_a_name(side: Expr) -> bool:
    return is_named_function(side) or side.op in (Op.SYMBOL, Op.WORD)
