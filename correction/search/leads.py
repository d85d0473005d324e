"""For each step, the ways to put it right, and where the student's later lines then lead."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from itertools import islice
from operator import itemgetter

from correction.algebra.bounds import NoValueError
from correction.algebra.sampling import same
from correction.checking.accounts import add_step
from correction.checking.answers.values import scalars
from correction.checking.by_world import agree, sizes
from correction.checking.derivation import Derivation, Fact
from correction.evidence.case import Case
from correction.evidence.repairs import repairs
from correction.evidence.repairs.comparison import Comparison, Repair
from correction.evidence.standing import LARGEST_CONSTANT
from correction.evidence.targets import Targets
from correction.expressions.tree import Expr, Op, numbers
from correction.mending.relations import fit_statement
from correction.mending.replay import replayed
from correction.mending.replay.amounts import is_amount, regrouped
from correction.records.result import Change
from correction.search.borrowing import borrowed_lines
from correction.search.sketch import Sketch
from correction.suspicions import suspicions
from correction.suspicions.suspicion import Suspicion

MOST_DOUBTS = 2
DOUBT, DROPPING = 0.5, 0.6
"""What it costs to act on a suspicion, and to leave out a line that only plans."""
REARRANGING = 1.0
CLOSING = 3
"""Each value of the key is looked for among this many of the last results."""


@dataclass(frozen=True)
class Lead:
    """One step put right."""

    before: Sketch
    cost: float = 0
    place: int = 0
    """Of the claim that is repaired, in its line."""
    repair: Repair | None = None
    """None where a false line is only worked out again."""
    suspicion: Suspicion | None = None

    @property
    def is_sure(self) -> bool:
        return self.repair is None or self.repair.is_sure

    @property
    def is_a_guess(self) -> bool:
        """Whether it brings in a number, with nothing but the key to bear that out."""
        if self.repair is None or self.is_sure or self.suspicion:
            return False
        old, new = (
            {n.value for n in numbers(x)} for x in (self.repair.fact.expr, self.repair.claim)
        )
        return not new <= old

    @cached_property
    def trail(self) -> tuple[Sketch, ...]:
        """From that step to the end."""
        seeds = {self.place: self.repair.claim} if self.repair else None
        first = next(self.before.next_lines(seeds, self.suspicion))
        is_sure = first.is_sure and self.is_sure
        return replace(first, cost=first.cost + self.cost, is_sure=is_sure).rolled_out()

    @cached_property
    def reaches_the_key(self) -> bool:
        """At a glance. Only the gate can say for sure."""
        ledger = self.trail[-1].ledger
        keys = [x for key in ledger.task.keys[:1] if key.expr for x in scalars(key.expr)]
        results = [pair for pair in ledger.pairs if not pair.is_part][-CLOSING * len(keys) :]
        met = [[pair for pair in results if _is_alike(pair.new, key)] for key in keys]
        return all(met) and any(pair.is_changed for pairs in met for pair in pairs)


@dataclass(frozen=True)
class Leads:
    case: Case
    _starts: dict[int, Sketch] = field(default_factory=dict)
    _of_doubts: dict[int, list[Lead]] = field(default_factory=dict)
    _found: dict[int, list[Lead]] = field(default_factory=dict)

    @cached_property
    def doubts(self) -> list[Suspicion]:
        return suspicions(self.case.checked)

    def start(self, step: int) -> Sketch:
        """The student's lines before a step, as they stand."""
        for n in range(len(self._starts), step + 1):
            self._starts[n] = (
                self._starts[n - 1].keeping() if n else Sketch.of(self.case.derivation)
            )
        return self._starts[step]

    def at(self, step: int) -> list[Lead]:
        """The cheapest first."""
        if step not in self._found:
            start = self.start(step)
            leads = (*_worked_again(start), *self._doubted(step), *self.repairing(start))
            self._found[step] = sorted(leads, key=lambda lead: lead.cost)
        return self._found[step]

    def is_a_slip(self, step: int) -> bool:
        """Whether a false line, once it is worked out again, leads to the key."""
        return any(lead.reaches_the_key for lead in _worked_again(self.start(step)))

    def borne_out(self, step: int) -> Suspicion | None:
        """A suspicion of a step whose remedy leads to the key."""
        if not any(doubt.fact.step == step for doubt in self.doubts):
            return None
        return next((x.suspicion for x in self._doubted(step) if x.reaches_the_key), None)

    def misquoted_and_used(self) -> Iterator[tuple[int, set[int]]]:
        """Each step that has a formula wrong, with the later ones that put numbers into it."""
        for doubt in self.doubts:
            name, step = doubt.diagnosis.misconception, doubt.fact.step
            alike = (x.fact.step for x in self.doubts if x.diagnosis.misconception == name)
            uses = {n for n in alike if n > step and self.borne_out(n)}
            if name and uses and len(doubt.fact.result.symbols) > 1:
                yield step, uses

    def _doubted(self, step: int) -> list[Lead]:
        if step not in self._of_doubts:
            self._of_doubts[step] = list(self._by_doubts(self.start(step)))
        return self._of_doubts[step]

    def past_a_plan(self, step: int) -> Iterator[Lead]:
        """A step that only plans may go, and the step after it be repaired."""
        original = self.case.derivation
        if step + 1 < len(original.lines) and _only_plans(original.facts_of(step)):
            start = self.start(step).dropping()
            leads = (*self._by_doubts(start), *self.repairing(start))
            is_a_sum = not any(f.result.symbols or f.continues for f in original.facts_of(step + 1))
            yield from (
                replace(x, cost=x.cost + DROPPING)
                for x in leads
                if is_a_sum and (x.is_sure or x.suspicion)
            )

    def repairing(self, start: Sketch) -> list[Lead]:
        """The next step of a sketch, with each repair that a right solution gives a reason for."""
        original, leads = self.case.derivation, list[Lead]()
        facts = original.facts_of(start.position)
        guide = self.case.guide
        targets = guide.targets if guide else Targets(Derivation(original.task))
        beside = Comparison(self.case, _read(start), targets)
        shown: Sequence[Expr] = [fact.claim.expr for fact in facts]
        if start.ledger.is_changed:
            shown = replayed(start.ledger, original, start.position)[0].exprs
        for n, (fact, expr) in enumerate(zip(facts, shown, strict=True)):
            for repair in repairs(beside, fact, expr):
                ready = start.adding(borrowed_lines(original, guide, repair.borrowed))
                leads.append(Lead(ready, repair.cost, n, repair))
        return sorted(leads, key=lambda lead: lead.cost)

    def _by_doubts(self, start: Sketch) -> Iterator[Lead]:
        claims = [fact.claim for fact in self.case.derivation.facts_of(start.position)]
        doubts = (x for x in self.doubts if x.fact.step == start.position and x.remedy)
        for doubt in islice(doubts, MOST_DOUBTS):
            old, new = regrouped(doubt.fact.claim.expr), regrouped(doubt.remedy or doubt.fact.expr)
            if old.op not in (Op.CHAIN, Op.AND, Op.OR) or (new.op, len(new.args)) == (
                old.op,
                len(old.args),
            ):
                repair = Repair(doubt.fact, new, DOUBT + doubt.cost / 10, is_sure=doubt.firm)
                yield Lead(start, repair.cost, claims.index(doubt.fact.claim), repair, doubt)


def _worked_again(start: Sketch) -> Iterator[Lead]:
    is_false = any(fact.finding.fault for fact in start.original.facts_of(start.position))
    if is_false and next(start.next_lines()).entries[-1].change is not Change.KEPT:
        yield Lead(start)
    elif is_false:
        yield from _rearranged_again(start)


def _rearranged_again(start: Sketch) -> Iterator[Lead]:
    """A false equation, changed as little as will make it follow from the one before."""
    original, step = start.original, start.position
    earlier = [fact.condition for fact in original.facts if fact.step < step and fact.condition]
    for premise in [*original.task.givens[:1], *earlier][-1:]:
        for n, fact in enumerate(original.facts_of(step)):
            shown = fact.claim.expr
            is_plain = all(x.op is Op.CHAIN and len(x.args) == 2 for x in (shown, premise))
            if (
                fact.finding.fault
                and is_plain
                and not premise.has(Op.CALL)
                and shown.symbols == premise.symbols
            ):
                with suppress(NoValueError):
                    options = sorted(fit_statement(shown, premise), key=itemgetter(0))
                    for _, claim in options[:1]:
                        yield Lead(start, REARRANGING, n, Repair(fact, claim, REARRANGING))


def _read(sketch: Sketch) -> Derivation:
    original = sketch.original
    if all(entry.change is Change.KEPT for entry in sketch.entries):
        facts = tuple(fact for fact in original.facts if fact.step < sketch.position)
        return replace(original, lines=original.lines[: sketch.position], facts=facts)
    return reduce(add_step, sketch.texts, Derivation(original.task))


def _is_alike(value: Expr, key: Expr) -> bool:
    if value.symbols or key.symbols:
        return same(value, key)
    return any(agree(a, b) for a in sizes(value) for b in sizes(key))


def _only_plans(facts: Sequence[Fact]) -> bool:
    """Whether a line has no sum and no equation with values in it, but at most a formula."""
    return all(
        is_amount(fact.expr)
        or (
            all(n.value <= LARGEST_CONSTANT for n in numbers(fact.expr))
            and (len(fact.expr.symbols) > 1 or fact.expr.has(Op.WORD))
        )
        for fact in facts
    )
