"""All that can be said against each step of a solution whose answer is wrong."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from correction.algebra.bounds import NoValueError
from correction.checking.by_world import agree, sizes
from correction.checking.derivation import Derivation
from correction.checking.solution import Checked
from correction.evidence.causes import CAUSES, Cause
from correction.evidence.counterparts import Counterparts
from correction.evidence.departure import nearest
from correction.evidence.edits import Kind
from correction.evidence.guide import Guide
from correction.evidence.replaying import Change, Replay
from correction.evidence.standing import Standings
from correction.evidence.working import Working
from correction.expressions.tree import Op, is_numeral, numbers
from correction.reading.phrases import spelled_numbers, topic

STORY = 7
"""A line of more words than this tells what its sum is for."""
COMMON = frozenset({0, 1, 2, 100})


@dataclass(frozen=True)
class Instance:
    """A known mistake, found in a step."""

    cause: Cause
    step: int
    values: tuple[float, float] | None = None
    """The number that the step has, and the one that it should have."""
    gives_the_key: bool = False


@dataclass(frozen=True)
class Case:
    checked: Checked
    guides: Sequence[Guide]

    @property
    def derivation(self) -> Derivation:
        return self.checked.derivation

    @cached_property
    def standings(self) -> Standings:
        return Standings(self.derivation, self.guides)

    @cached_property
    def working(self) -> Working:
        return Working(self.derivation)

    @cached_property
    def guide(self) -> Guide | None:
        """The teacher's, whose words can be quoted, or else the nearest."""
        own = next((each for each in self.guides if each.is_quotable), None)
        return own or (nearest(self.working, self.guides) if self.guides else None)

    @cached_property
    def is_a_story(self) -> bool:
        """Whether the right solution is sums in sentences, which can be compared one by one."""
        guide = self.guide
        lines = guide.derivation.lines if guide and guide.is_arithmetic and guide.last else ()
        worded = sum(len(topic(x.text)) > 1 and len(x.text.split()) > STORY for x in lines)
        return 2 * worded >= len(lines) > 0

    @cached_property
    def counterparts(self) -> Counterparts | None:
        return Counterparts(self.derivation, self.guide.derivation) if self.guide else None

    @cached_property
    def replay(self) -> Replay:
        return Replay(self.working, lambda x: [y for _, y in self._alternatives(x)])

    @cached_property
    def changes(self) -> list[Change]:
        with suppress(NoValueError, ArithmeticError):
            return self.replay.changes
        return []

    @cached_property
    def written(self) -> list[set[float]]:
        """The numbers on each line, without their signs."""
        return [
            {float(n.value) for c in line.claims for n in numbers(c.expr) if n.value < 1e100}
            | set(map(float, spelled_numbers(line.text)))
            for line in self.derivation.lines
        ]

    @cached_property
    def sound_steps(self) -> set[int]:
        """Those whose one sum a right solution has too, so that no mistake has reached them."""
        working, guide = self.working, self.guide
        sums = (q for q in working.quantities if q.is_worked and q is not working.last)
        return {
            q.step
            for q in sums
            if guide and guide.last and guide.works_out(working, q)
            if [bool(f.finding.fault) for f in self.derivation.facts_of(q.step)] == [False]
        }

    def is_true(self, value: float) -> bool:
        """Whether a right solution has it."""
        return any(agree(value, known) for known in self.derivation.task.world.results)

    def first_statement_of(self, value: float, before: int) -> int | None:
        """Where a number is set down by itself, as in t = 18, before the step that uses it."""
        stated = (
            fact.step
            for fact in self.derivation.facts
            if 0 <= fact.step < before
            and is_numeral(fact.result)
            and any(agree(abs(x), abs(value)) for x in sizes(fact.result))
        )
        return next(stated, None)

    @cached_property
    def instances(self) -> list[Instance]:
        """The best founded first."""
        said = (Instance(cause, n) for cause in self._causes for n in cause.steps(self.checked))
        return [*self._by_replay(), *said, *self._by_comparison()]

    @cached_property
    def _causes(self) -> list[Cause]:
        work = "\n".join(line.text for line in self.derivation.lines)
        return [cause for cause in CAUSES if cause.is_cued(self.derivation.task.text, work)]

    def _alternatives(self, value: float) -> Iterator[tuple[Cause, float]]:
        for cause in self._causes:
            with suppress(ArithmeticError, ValueError):
                yield from ((cause, x) for x in cause.should(value, self.working.givens))

    def _by_replay(self) -> Iterator[Instance]:
        for change in self.changes:
            step, values = change.quantity.step, (change.own, change.true)
            stated = (
                self.first_statement_of(change.own, step) if change.kind is Kind.OPERAND else None
            )
            for cause, true in self._alternatives(change.own):
                if true == change.true:
                    yield from (
                        Instance(cause, n, values, True) for n in {stated, step} if n is not None
                    )

    def _by_comparison(self) -> Iterator[Instance]:
        """A right solution has what a number should be, and the student has that nowhere."""
        facts = [fact for fact in self.derivation.facts if fact.step >= 0]
        own = {x for fact in facts for x in sizes(fact.result)} | self.working.givens
        found = set[Cause]()  # What comes of the first wrong number is out in the same way.
        for fact in facts:
            ends = fact.result.args if fact.result.op is Op.TUPLE else (fact.result,)
            values = {x for end in ends for x in sizes(end)[:1]}
            values |= {float(n.value) for n in numbers(fact.expr) if n.value in self.working.givens}
            for value in sorted(values - COMMON):
                for cause, true in self._alternatives(value):
                    is_new = true not in COMMON and not any(agree(true, x) for x in own)
                    if is_new and cause not in found and self.is_true(true):
                        found.add(cause)
                        yield Instance(cause, fact.step, (value, true))
