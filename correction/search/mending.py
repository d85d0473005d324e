"""Search for the correction: which step to blame, how to repair it, and how to go on from there.

The root is the student's own solution. A child repairs one step and replays the rest. Below it are
other ways to replay a line, and second repairs. Only what passes the gate is ever offered.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice, pairwise

from correction.algebra.bounds import NoValueError
from correction.algebra.floats import estimate
from correction.checking.answers.values import scalars
from correction.checking.by_world import agree
from correction.checking.derivation import Derivation
from correction.evidence.case import Case
from correction.evidence.repairs.kinship import Kinship
from correction.evidence.standing import Standing
from correction.evidence.targets import Targets
from correction.expressions.tree import Op, is_numeral
from correction.reading.digits import sizes_in_order
from correction.records.budget import WORK, OutOfWorkError, budget
from correction.records.result import Change
from correction.search.draft import Attempt, Entry, Review
from correction.search.leads import CLOSING, Leads
from correction.search.repairing import is_told_in_sums, repaired_from
from correction.search.reward import FINISHED, PROGRESS, wording_kept
from correction.search.salvage import finished, goes_astray, while_true
from correction.search.sketch import Sketch
from correction.search.stopping import stops_short
from correction.search.taking_up import takings_up
from correction.search.tree import Budget, search
from correction.search.vetting import Vetting

BUDGET = Budget(good_enough=0.88, attempts=20, exploration=0.1)
MOST_REPAIRS, MOST_SECOND_REPAIRS = 8, 3
MOST_STEPS_BY_RULES = 14
"""The exact moves check each line as they write it, which is too slow for a longer solution."""
ADDING = 8
"""What each line costs that the exact moves add, since a replay may do without it."""
RIVAL = 0.2
"""An earlier step with this share of the likeliest one's chance is tried too."""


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
    is_a_guess: bool = False
    by_rules: Review | None = None
    """Where the exact moves made it: with their own account of the mistake."""


@dataclass(frozen=True)
class Mending:
    leads: Leads
    chances: Mapping[int, float]
    """Of each step's being the first wrong one."""
    is_unfinished: bool
    """Whether the last line may be true, and only not the end."""
    tried: dict[tuple[str, ...], Trial] = field(default_factory=dict)

    def best(self) -> Trial:
        root = Trial(reward=self._progress([line.text for line in self._original.lines]))
        found = search(root, self._children, lambda trial: trial.reward, BUDGET)
        with suppress(OutOfWorkError, NoValueError), budget(WORK // 4):
            for step in self._steps:
                found = found if found.attempt else self._taken_up(step)
        return found

    @property
    def _case(self) -> Case:
        return self.leads.case

    @property
    def _original(self) -> Derivation:
        return self._case.derivation

    @cached_property
    def _steps(self) -> list[int]:
        """A later rival is not tried, since its correction would keep the likeliest mistake."""
        best, *others = sorted(self.chances, key=lambda step: -self.chances[step])
        rivals = [n for n in others if n < best and self.chances[n] >= RIVAL * self.chances[best]]
        return [best, *rivals[:1]]

    def _stops_short(self, step: int) -> bool:
        return self.is_unfinished and stops_short(self._case, step)

    def _children(self, trial: Trial) -> Iterator[Trial]:
        with suppress(OutOfWorkError, NoValueError):
            if trial.step is None:
                for step in self._steps:
                    yield from self._from(step)
            elif not (trial.attempt or trial.is_a_guess):
                yield from self._second_thoughts(trial)

    def _from(self, step: int) -> Iterator[Trial]:
        """The exact moves can say why, in algebra and in a story. Elsewhere a replay is surer."""
        case, is_formal = self._case, self._original.task.is_formal
        is_true = self._stops_short(step) and case.standings.of_steps[step] is Standing.TRUE
        if is_true and not is_formal and (taken := self._taken_up(step)).attempt:
            yield replace(taken, reward=1)
        is_short = len(self._original.lines) <= MOST_STEPS_BY_RULES
        are_rules_first = is_short and (is_formal or is_told_in_sums(case))
        yield from self._by_rules(step) if are_rules_first else ()
        leads = [
            x for x in self.leads.at(step) if x.is_sure or x.suspicion or step == self._steps[0]
        ]
        leads = sorted((*leads, *self.leads.past_a_plan(step)), key=lambda lead: lead.cost)
        for lead in leads[:MOST_REPAIRS]:
            yield self._replayed(
                Trial(step, repairs=bool(lead.repair), is_a_guess=lead.is_a_guess),
                lead.trail,
            )
        is_open = (is_short or is_formal) and not are_rules_first
        if is_open and not any(trial.attempt for trial in self.tried.values()):
            yield from self._by_rules(step)

    def _by_rules(self, step: int) -> Iterator[Trial]:
        found = repaired_from(self._case, self.leads.doubts, step)
        if found and found.attempt:
            entries = found.attempt.draft.entries
            added = sum(entry.change is Change.ADDED for entry in entries)
            goes_on = all(entry.change in (Change.KEPT, Change.ADDED) for entry in entries)
            yield self._judged(
                Trial(step, by_rules=found), entries, -ADDING if goes_on else ADDING * added
            )

    def _second_thoughts(self, trial: Trial) -> Iterator[Trial]:
        """At the first line that comes to something that no right solution has."""
        pairs = list(pairwise(trial.trail))
        astray = [before for before, after in pairs if goes_astray(before, after)]
        for before in astray[:1] or [before for before, _ in pairs[-1:]]:
            for sketch in islice(before.next_lines(), 1, None):
                yield self._replayed(trial, sketch.rolled_out())
            if trial.repairs < 2 and astray and trial.trail[0].is_sure:
                sure = (lead for lead in self.leads.repairing(before) if lead.is_sure)
                for lead in islice(sure, MOST_SECOND_REPAIRS):
                    yield self._replayed(replace(trial, repairs=2), lead.trail)

    def _replayed(self, trial: Trial, trail: tuple[Sketch, ...]) -> Trial:
        return self._judged(replace(trial, trail=trail), trail[-1].entries, trail[-1].cost)

    def _judged(self, trial: Trial, entries: Sequence[Entry], cost: float = 0) -> Trial:
        assert trial.step is not None
        texts = tuple(entry.text for entry in entries if entry.text is not None)
        if texts in self.tried:
            return replace(trial, reward=0)
        goes_on = bool(trial.by_rules and not trial.by_rules.checked.derivation.mistakes)
        attempt = (
            self._passed(trial.step, entries, goes_on=goes_on)
            if self._may_have_the_answer(texts)
            else None
        )
        if attempt and trial.is_a_guess and not self._is_akin_to_the_guide(attempt):
            attempt = None  # It may have reached the key by chance.
        value = self._progress(texts)
        if attempt:
            kept = wording_kept([line.text for line in self._original.lines], texts)
            belief = (self.chances[trial.step] / max(self.chances.values())) ** 0.1
            value = FINISHED + (1 - FINISHED) * kept * belief - cost / 100
        self.tried[texts] = replace(trial, attempt=attempt, reward=value)
        return self.tried[texts]

    def _is_akin_to_the_guide(self, attempt: Attempt) -> bool:
        guide = self._case.guide
        return not guide or Kinship(Targets(attempt.draft.derivation), guide.targets).ends_alike()

    def _passed(
        self, step: int, entries: Sequence[Entry], *, goes_on: bool = False
    ) -> Attempt | None:
        is_short = goes_on or self._stops_short(step)
        return Vetting(self._case, self.chances, step, is_short).passed(entries)

    def _may_have_the_answer(self, texts: Sequence[str]) -> bool:
        """The gate is dear, and most replays end nowhere near a key that is a plain number."""
        task = self._original.task
        keys = [x for key in task.keys[:1] if key.expr for x in scalars(key.expr)]
        is_plain = all(is_numeral(key) and not key.has(Op.MIXED) for key in keys)
        if task.is_formal or not is_plain:
            return True
        written = sizes_in_order(" ".join(texts[-CLOSING * len(keys) :]))
        written += [a / b for a, b in pairwise(written) if b]
        scaled = [x * k for x in written for k in (1, 100, 0.01, 1000, 0.001)]
        return all(any(_may_be(x, abs(estimate(key))) for x in scaled) for key in keys)

    def _progress(self, texts: Sequence[str]) -> float:
        """The share of the right solutions' values that some lines have."""
        true = [abs(x) for x in self._original.task.world.results]
        written = sizes_in_order(" ".join(texts))
        return PROGRESS * sum(any(agree(x, y) for y in written) for x in true) / max(len(true), 1)

    def _taken_up(self, step: int) -> Trial:
        """Go on in the student's method, or the worked solution's, from the last sure line."""
        start = self.leads.start(step)
        trails = (t.trail for t in self.tried.values() if t.step == step)
        mended = max((list(while_true(start, trail)) for trail in trails), key=len, default=[])
        for sketch in (*reversed(mended[-2:]), start):
            own = [finished(sketch)] if sketch is not start else []
            for entries in chain(own, takings_up(self._case, sketch, step)):
                if entries and (attempt := self._passed(step, entries)):
                    return Trial(step, attempt=attempt)
        return Trial()


def _may_be(written: float, key: float) -> bool:
    """Two whole numbers that were not rounded to tens are equal or they are not."""
    is_exact = all(x % 1 == 0 and x % 10 for x in (written, key))
    return written == key if is_exact else math.isclose(written, key, rel_tol=0.03)
