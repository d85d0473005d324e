"""Choose among the readings of each line: the cheapest account wins, and a mistake has a cost."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from correction.checking.by_world import by_name
from correction.checking.claims import add_line
from correction.checking.derivation import Derivation
from correction.reading.readings import CARELESS, FAR_FETCHED, LIKELY, Reading, readings
from correction.records.result import Verdict

MISTAKE = 3
BESIDE_A_RIGHT_ANSWER = 6.5
"""A right answer makes a mistake dear."""
UNREAD = 2.5
HIDING = 2
"""A reading that only keeps a claim from the checks is little credit to anyone."""


@dataclass(frozen=True)
class _Account:
    derivation: Derivation
    cost: float

    @property
    def is_clean(self) -> bool:
        return not (self.mistakes or self.derivation.lines[-1].unread)

    @property
    def verdicts(self) -> list[Verdict]:
        latest = self.derivation.facts_of(len(self.derivation.lines) - 1)
        return [fact.finding.verdict for fact in latest if not fact.is_mention]

    @property
    def mistakes(self) -> int:
        return self.verdicts.count(Verdict.WRONG)

    @property
    def is_checked(self) -> bool:
        """A letter that is only bound by value can be made to fit almost anything."""
        latest = self.derivation.facts_of(len(self.derivation.lines) - 1)
        guessed = any(
            f.finding.sets_up and not by_name(self.derivation.task.world, f.condition or f.expr)
            for f in latest
        )
        return bool(self.verdicts) and Verdict.UNCHECKED not in self.verdicts and not guessed


def account_of(start: Derivation, steps: Sequence[str]) -> Derivation:
    """A mistake may show only that the line before it was misread, so that is read again."""
    before: Derivation | None = None
    now = _Account(start, 0)
    for n, text in enumerate(steps):
        best = _cheapest(now.derivation, text)
        others = _second_thoughts(before, steps[n - 1]) if before and best.mistakes else []
        for other in others:
            again = _cheapest(other.derivation, text)
            if again.is_checked and other.cost + again.cost < now.cost + best.cost:
                now, best = other, again
        before, now = now.derivation, best
    return now.derivation


def other_endings(start: Derivation, steps: Sequence[str]) -> Iterator[Derivation]:
    """The solution with its last line read in each other way, for one of them may be the answer."""
    others = list(_readings(start, steps[-1], CARELESS))[1:]
    before = account_of(start, steps[:-1]) if others else start
    return (add_line(before, replace(other.line, is_ambiguous=True)) for other in others)


def add_step(derivation: Derivation, text: str) -> Derivation:
    return _cheapest(derivation, text).derivation


def _readings(derivation: Derivation, text: str, dearest: float = FAR_FETCHED) -> Iterator[Reading]:
    dialect, confirmed = derivation.task.dialect, derivation.task.confirmed
    if confirmed and text in confirmed.steps:
        return (each for each in confirmed.readings(text, dialect) if each.cost <= dearest)
    return readings(text, dialect, dearest=dearest)


def _second_thoughts(derivation: Derivation, text: str) -> list[_Account]:
    others = islice(_readings(derivation, text, CARELESS), 1, None)
    found = (_Account(add_line(derivation, each.line), each.cost) for each in others)
    return [account for account in found if account.is_clean and account.verdicts]


def _cheapest(derivation: Derivation, text: str) -> _Account:
    mistake = BESIDE_A_RIGHT_ANSWER if derivation.answer_is_right else MISTAKE
    options: list[_Account] = []
    ambiguous = False
    for reading in _readings(derivation, text):
        if any(option.cost <= reading.cost for option in options):
            break
        line = replace(reading.line, is_ambiguous=reading.cost >= CARELESS)
        found = _Account(add_line(derivation, line), reading.cost)
        hides = bool(options) and not found.is_checked and not found.mistakes
        ambiguous |= found.is_clean and reading.cost <= LIKELY
        lost = bool(options) and reading.line.unread
        extra = mistake * max(found.mistakes, lost) + UNREAD * reading.line.unread + HIDING * hides
        options.append(replace(found, cost=found.cost + extra))
    best = min(options, key=lambda option: option.cost)
    if not (ambiguous and best.mistakes):
        return best
    *earlier, line = best.derivation.lines
    lines = (*earlier, replace(line, is_ambiguous=True))
    return replace(best, derivation=replace(best.derivation, lines=lines))
