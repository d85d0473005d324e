"""How each step of a solution stands beside the right solutions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import islice

from correction.checking.by_world import (
    by_name,
    has_value,
    is_contrary,
    is_given_value,
)
from correction.checking.derivation import Derivation, Fact, Rule
from correction.checking.meaning import is_label
from correction.evidence.guide import SMALL, Guide
from correction.evidence.quantities import value_in
from correction.evidence.working import Working
from correction.expressions.tree import Expr, Op, is_numeral, numbers
from correction.reading.claim import Cue

LARGEST_CONSTANT = 4
"""A formula may have a 2 or a 4 in it. With a larger number, it has had values put in."""


class Standing(IntEnum):
    """Of a step's claims, the highest speaks for it."""

    SILENT = 0
    """It has no mathematics, or only repeats the problem."""
    TRUE = 1
    FOLLOWS = 2
    """It only takes further, or says again, what an earlier line began."""
    QUOTED = 3
    """It is a formula in letters or words, which could not be checked."""
    FOREIGN = 4
    """It brings in a value or a relation that no right solution has."""
    CONTRARY = 5
    """It gives a letter another value than the right solutions do."""


@dataclass(frozen=True)
class Standings:
    derivation: Derivation
    guides: Sequence[Guide]

    @cached_property
    def of_facts(self) -> list[Standing]:
        found = [self._of(fact) for fact in self.derivation.facts]
        for n, fact in reversed(list(enumerate(self.derivation.facts))):
            # What leads to a true value is true too, though no right solution passes through it.
            if found[n] is Standing.TRUE and is_telling(fact):
                for earlier in self.inputs(n):
                    found[earlier] = min(found[earlier], Standing.TRUE)
        return found

    @cached_property
    def of_steps(self) -> list[Standing]:
        pairs = list(zip(self.derivation.facts, self.of_facts, strict=True))
        return [
            max(
                (standing for fact, standing in pairs if fact.step == step), default=Standing.SILENT
            )
            for step in range(len(self.derivation.lines))
        ]

    def inputs(self, n: int) -> set[int]:
        """The earlier facts that one was made from."""
        facts = self.derivation.facts
        fact = facts[n]
        used = {*fact.finding.premises, *(s.fact for s in fact.sources if s.fact is not None)}
        used.update([n - 1] if fact.continues and n else [])
        stated = [k for k in reversed(range(n)) if is_numeral(facts[k].result)]
        for value in (node for node in numbers(fact.expr) if not self._is_given(node)):
            used.update(islice((k for k in stated if value in numbers(facts[k].result)), 1))
        return used

    @cached_property
    def _working(self) -> Working:
        return Working(self.derivation)

    def _is_given(self, value: Expr) -> bool:
        return is_given_value(self.derivation.task, value)

    def _of(self, fact: Fact) -> Standing:
        finding, value = fact.finding, fact.result
        if fact.step < 0 or fact.claim.cues & (Cue.ASIDE | Cue.CHECK):
            return Standing.SILENT
        if any(q.fact is fact and self._working.goes_round(q) for q in self._working.quantities):
            return Standing.FOLLOWS
        if is_contrary(self.derivation.task, fact):
            return (
                Standing.CONTRARY if finding.sets_up or not finding.premises else Standing.FOLLOWS
            )
        stated = fact.is_mention or (is_label(fact.start) and len(fact.expr.args) == 2)
        if stated and (self._is_given(value) or not (value.args or numbers(value))):
            return Standing.SILENT
        if finding.rule in (Rule.WORLD, Rule.FORMULA, Rule.SOLUTIONS) or self._is_in_the_world(
            fact
        ):
            return Standing.TRUE
        derived = finding.rule is Rule.CONSEQUENCE and fact.condition
        if derived or fact.continues or finding.rule is Rule.RESTATEMENT:
            return Standing.FOLLOWS
        lettered = len(fact.expr.symbols) > 1 or value.has(Op.WORD)
        general = all(n.value <= LARGEST_CONSTANT for n in numbers(fact.expr))
        return Standing.QUOTED if lettered and general else Standing.FOREIGN

    def _is_in_the_world(self, fact: Fact) -> bool:
        world, working = self.derivation.task.world, self._working
        if fact.condition and (by_name(world, fact.condition) or fact.result.symbols):
            return bool(by_name(world, fact.condition))
        solved = not fact.condition or fact.start.op is Op.SYMBOL or len(fact.expr.args) > 2
        own = [q for q in working.quantities if q.fact is fact and q.sum]
        regrouped = (guide.means_alike(working, q) for q in own for guide in self.guides)
        return (solved and has_value(world, fact.result)) or any(regrouped)


def is_telling(fact: Fact) -> bool:
    """Whether its being true could hardly be a coincidence."""
    value = value_in(fact.result)
    if value is None or (fact.condition and not is_label(fact.start)):
        return fact.expr.size > 4
    return abs(value) > SMALL or value % 0.5 != 0
