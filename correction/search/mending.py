"""Search for the correction: which step to blame, how to repair it, and how to go on from there.

The root is the student's own solution. A child repairs one step and replays the rest. Below it are
other ways to replay a line, and second repairs. Only what passes the gate is ever offered.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial, reduce
from itertools import chain, islice, pairwise

from correction.algebra.floats import estimate
from correction.checking.accounts import add_step
from correction.checking.answers.values import scalars
from correction.checking.by_world import agree, by_name, has_value
from correction.checking.derivation import Derivation, Fact
from correction.evidence.case import Case
from correction.evidence.repairs import Repair, Repairer
from correction.evidence.standing import LARGEST_CONSTANT, Standing
from correction.expressions.tree import Expr, Op, numbers
from correction.mending.gate import Gate
from correction.mending.replay import replayed
from correction.mending.replay.amounts import is_amount
from correction.reading.digits import digits_in
from correction.records.budget import OutOfWorkError
from correction.records.result import Change, CorrectedLine
from correction.search.borrowing import borrowed_lines
from correction.search.draft import Attempt, Draft, Entry, Script
from correction.search.moves import Exact
from correction.search.reward import FINISHED, PROGRESS, wording_kept
from correction.search.sketch import Sketch
from correction.search.taking_up import stops_short, takings_up, with_the_rest_dropped
from correction.search.tree import Budget, search

BUDGET = Budget(good_enough=0.9, attempts=24, exploration=0.1)
MOST_REPAIRS, MOST_SECOND_REPAIRS = 9, 3
ADDING = 8
"""What each line costs that the exact moves add, since a replay may do without it."""
RIVAL = 0.1
"""A step with this share of the likeliest one's chance is tried too."""


@dataclass(frozen=True)
class Trial:
    step: int | None = None
    """The one that it blames. The root blames none."""
    trail: tuple[Sketch, ...] = ()
    """From its last choice to the end."""
    repairs: int = 0
    attempt: Attempt | None = None
    """Set if it has passed the gate."""
    reward: float = 0


@dataclass(frozen=True)
class Mending:
    case: Case
    chances: Mapping[int, float]
    """Of each step's being the first wrong one."""
    by_rules: Callable[[int], Attempt | None]
    """The correction that the exact moves make from a step."""
    tried: dict[tuple[str, ...], Trial] = field(default_factory=dict)

    def best(self) -> Trial:
        root = Trial(reward=self._progress([line.text for line in self._original.lines]))
        found = search(root, self._children, lambda trial: trial.reward, BUDGET)
        with suppress(OutOfWorkError):
            for step in self._steps:
                found = found if found.attempt else self._taken_up(step)
        return found

    @property
    def _original(self) -> Derivation:
        return self.case.derivation

    @cached_property
    def _steps(self) -> list[int]:
        """A later rival is not tried, since its correction would keep the likeliest mistake."""
        best, *others = sorted(self.chances, key=lambda step: -self.chances[step])
        rivals = [n for n in others if n < best and self.chances[n] >= RIVAL * self.chances[best]]
        return [best, *rivals[:1]]

    def _children(self, trial: Trial) -> Iterator[Trial]:
        with suppress(OutOfWorkError):
            if trial.step is None:
                for step in self._steps:
                    yield from self._from(step)
            elif not trial.attempt:
                yield from self._second_thoughts(trial)

    def _from(self, step: int) -> Iterator[Trial]:
        is_short = stops_short(self.case, step) and not self._original.task.is_formal
        is_true = self.case.standings.of_steps[step] is Standing.TRUE
        if is_short and is_true and (taken := self._taken_up(step)).attempt:
            yield replace(taken, reward=1)
        if attempt := self.by_rules(step):
            added = sum(entry.change is Change.ADDED for entry in attempt.draft.entries)
            yield self._judged(Trial(step), attempt.draft.entries, ADDING * added)
        start = self._kept_up_to(step)
        if any(fact.finding.fault for fact in self._original.facts_of(step)):
            for sketch in islice(start.next_lines(), 1):
                if sketch.entries[-1].change is not Change.KEPT:
                    yield self._rolled_out(Trial(step), sketch)
        for sketch in islice(
            self._repaired(start, may_drop=True, only_sure=step != self._steps[0]), MOST_REPAIRS
        ):
            yield self._rolled_out(Trial(step, repairs=1), sketch)

    def _repaired(self, start: Sketch, *, may_drop: bool, only_sure: bool) -> Iterator[Sketch]:
        """The next step repaired. One that only plans may go, and the step after it be repaired."""
        so_far = reduce(add_step, start.texts, Derivation(self._original.task))
        repairer, options = Repairer(self.case, so_far), list[tuple[float, Sketch, int, Repair]]()
        first = start
        for extra in (0, 0.6) if may_drop else (0,):
            facts = self._original.facts_of(start.position)
            carried = replayed(start.ledger, self._original, start.position)[0].exprs
            shown = carried if start.ledger.is_changed else [fact.claim.expr for fact in facts]
            for n, (fact, expr) in enumerate(zip(facts, shown, strict=True)):
                found = (
                    x for x in repairer.repairs(fact, expr) if x.is_sure or not (extra or only_sure)
                )
                options += ((x.cost + extra, start, n, x) for x in found)
            if start.position + 1 == len(self._original.lines) or not _only_plans(facts):
                break
            start = start.dropping()
        for cost, before, n, repair in sorted(options, key=lambda option: option[0]):
            ready = before.adding(borrowed_lines(self._original, self.case.guide, repair.borrowed))
            for sketch in islice(ready.next_lines({n: repair.claim}), 1):
                is_sure = sketch.is_sure and repair.is_sure and before is first
                yield replace(sketch, cost=sketch.cost + cost, is_sure=is_sure)

    def _second_thoughts(self, trial: Trial) -> Iterator[Trial]:
        """At the first line that comes to something that no right solution has."""
        pairs = list(zip(trial.trail, trial.trail[1:], strict=False))
        astray = [before for before, after in pairs if _goes_astray(before, after)]
        for before in astray[:1] or [before for before, _ in pairs[-1:]]:
            for sketch in islice(before.next_lines(), 1, None):
                yield self._rolled_out(trial, sketch)
            if trial.repairs < 2 and astray and trial.trail[0].is_sure:
                for sketch in islice(
                    self._repaired(before, may_drop=False, only_sure=True), MOST_SECOND_REPAIRS
                ):
                    yield self._rolled_out(replace(trial, repairs=2), sketch)

    @cached_property
    def _kept_up_to(self) -> Callable[[int], Sketch]:
        return cache(partial(Sketch.keeping, self._original))

    def _rolled_out(self, trial: Trial, sketch: Sketch) -> Trial:
        trail = [sketch]
        while not trail[-1].is_finished:
            trail.append(next(trail[-1].next_lines()))
        return self._judged(replace(trial, trail=tuple(trail)), trail[-1].entries, trail[-1].cost)

    def _judged(self, trial: Trial, entries: Sequence[Entry], cost: float = 0) -> Trial:
        assert trial.step is not None
        texts = tuple(entry.text for entry in entries if entry.text is not None)
        if texts in self.tried:
            return replace(trial, reward=0)
        self.tried[texts] = trial
        belief = (self.chances[trial.step] / max(self.chances.values())) ** 0.1
        attempt = self._passed(trial.step, entries) if self._may_have_the_answer(texts) else None
        if attempt is None:
            return replace(trial, reward=self._progress(texts))
        kept = wording_kept([line.text for line in self._original.lines], texts)
        return replace(
            trial, attempt=attempt, reward=FINISHED + (1 - FINISHED) * kept * belief - cost / 100
        )

    def _passed(self, step: int, entries: Sequence[Entry]) -> Attempt | None:
        return passed(self._original, entries, None if stops_short(self.case, step) else step)

    def _may_have_the_answer(self, texts: Sequence[str]) -> bool:
        """The gate is dear, and most replays end nowhere near a key that is a plain number."""
        keys = [x for key in self._original.task.keys[:1] if key.expr for x in scalars(key.expr)]
        if self._original.task.is_formal or not all(x.core.op.name == "NUMBER" for x in keys):
            return True
        written = [float(x) for x in digits_in(" ".join(texts))]
        scaled = [x * k for x in written for k in (1, 100, 0.01, 1000, 0.001)]
        return all(
            any(math.isclose(x, estimate(key), rel_tol=0.03) for x in scaled) for key in keys
        )

    def _progress(self, texts: Sequence[str]) -> float:
        """The share of the right solutions' values that some lines have."""
        true = [abs(x) for x in self._original.task.world.results]
        written = [float(x) for x in digits_in(" ".join(texts))]
        return PROGRESS * sum(any(agree(x, y) for y in written) for x in true) / max(len(true), 1)

    def _taken_up(self, step: int) -> Trial:
        """Go on in the student's method, or the worked solution's, from the last sure line."""
        start = self._kept_up_to(step)
        trails = (t.trail for t in self.tried.values() if t.step == step)
        mended = max((list(_while_true(start, trail)) for trail in trails), key=len, default=[])
        for sketch in (*reversed(mended[-2:]), start):
            finished = [_finished(sketch)] if sketch is not start else []
            for entries in chain(finished, takings_up(self.case, sketch, step)):
                if entries and (attempt := self._passed(step, entries)):
                    return Trial(step, attempt=attempt)
        return Trial()


def _finished(sketch: Sketch) -> tuple[Entry, ...]:
    original = sketch.original
    so_far = reduce(add_step, sketch.texts, Derivation(original.task))
    draft = Exact(Script(original)).finish(Draft(so_far, len(original.lines), sketch.entries))
    return with_the_rest_dropped(original, draft.entries) * (draft.entries != sketch.entries)


def _while_true(start: Sketch, trail: Sequence[Sketch]) -> Iterator[Sketch]:
    for before, after in pairwise((start, *trail)):
        is_changed = after.entries[-1].change not in (Change.KEPT, None)
        if not after.is_sure or not (
            _is_true(before, after) if is_changed else _says_nothing_new(before, after)
        ):
            return
        if is_changed:
            yield after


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
    return bool(changed) and all(has_value(world, pair.new) for pair in changed)


def _goes_astray(before: Sketch, after: Sketch) -> bool:
    if _is_true(before, after):
        return False
    results = [pair.new for pair in after.ledger.pairs[len(before.ledger.pairs) :][-1:]]
    task = after.original.task
    return any(
        not has_value(task.world, x) and not (x.args == () and abs(estimate(x)) in task.numbers)
        for x in results
    )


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


def passed(
    original: Derivation, entries: Sequence[Entry], blamed: int | None, known: Sequence[Expr] = ()
) -> Attempt | None:
    lines = [
        CorrectedLine(text=entry.text, change=entry.change, source=entry.source)
        for entry in entries
        if entry.text is not None and entry.change
    ]
    gate = Gate(original, lines, blamed, known)
    if LOG is not None:
        LOG.append((gate.objection, [line.text for line in lines]))
    if gate.objection:
        return None
    draft = Draft(gate.ending.derivation, len(original.lines), tuple(entries))
    return Attempt((draft,), gate.ending)


LOG = None
