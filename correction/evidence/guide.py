"""A right solution to compare with: the teacher's, a classmate's or a language model's."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from correction.algebra.numerals import numeral
from correction.algebra.values import tidy
from correction.checking.answers.values import scalars
from correction.evidence.quantities import Quantity, alike, quantities, value_in
from correction.evidence.regrouping import same_meaning
from correction.evidence.targets import Targets
from correction.evidence.working import Working
from correction.expressions.tree import add, div, mul, sub
from correction.reading.phrases import topic

SMALL = 12
"""A number up to this is too often a known fact, or one operation from another by chance."""
UNSHARED = 0.6
"""The weight of a word that the guide never uses, where one that it uses once has 1."""


class Author(StrEnum):
    """Each value is what an explanation calls that author's work."""

    TEACHER = "the worked solution"
    CLASSMATE = "a classmate's right solution"
    MODEL = "the language model's solution"


@dataclass(frozen=True)
class Guide(Working):
    author: Author = Author.CLASSMATE

    @property
    def is_quotable(self) -> bool:
        """A classmate's words are never copied."""
        return self.author is not Author.CLASSMATE

    @cached_property
    def quantities(self) -> list[Quantity]:
        found: list[Quantity] = []
        for quantity in quantities(self.derivation):
            found.append(
                quantity if quantity.is_worked else _with_sum(quantity, found, self.givens)
            )
        return found

    @cached_property
    def targets(self) -> Targets:
        return Targets(self.derivation)

    @cached_property
    def answer(self) -> Quantity | None:
        keys = (key.expr for key in self.derivation.task.keys if key.expr)
        values = [x for key in keys for part in scalars(key) if (x := value_in(part))]
        giving = [q for q in self.quantities if any(q.gives(x) or q.gives(x / 100) for x in values)]
        return next(reversed(giving or self.quantities), None)

    @cached_property
    def route(self) -> list[Quantity]:
        """The quantities that its answer needs, in order."""
        return self.lacking(self.answer) if self.answer else []

    @cached_property
    def values(self) -> list[float]:
        """Those that it works out, and those that it brings in without working."""
        brought = (x for q in self.quantities for x in q.operands if x not in self.givens)
        return [*brought, *(x for q in self.quantities for x in (q.value, q.stated))]

    def has(self, value: float) -> bool:
        return any(alike(value, other) for other in self.values)

    def takes_as_known(self, value: float) -> bool:
        """Whether it uses a number, such as 7 for a week, without working it out."""
        return any(alike(value, other) for other in self._taken_as_known)

    @cached_property
    def _taken_as_known(self) -> list[float]:
        worked = [q for q in self.quantities if q.sum]
        return [x for x in set(self.values) if not any(q.gives(x) for q in worked)]

    def works_out(self, working: Working, quantity: Quantity) -> bool:
        """Whether it has this very quantity: the same value, from the same numbers."""
        return self.has(quantity.value) and self.passes_through(working.meanings(quantity))

    def bears_out(self, working: Working, quantity: Quantity) -> bool:
        """Whether it has this value, or would have with its sums regrouped."""
        if not quantity.is_worked:
            return self.has(quantity.value) or self.may_pass_through(quantity.value)
        idle = quantity.value in self.givens and 1 in quantity.operands
        return idle or self.has(quantity.value) or self.passes_through(working.meanings(quantity))

    def means_alike(self, working: Working, quantity: Quantity) -> bool:
        """Whether it has this very sum, or would have with its own regrouped."""
        same = any(map(quantity.is_same_sum, self.quantities))
        return same or self.passes_through(working.meanings(quantity))

    def is_answered_by(self, working: Working) -> bool:
        """Whether some working has the answer, and not only an equal value on the way to it."""
        if (answer := self.answer) is None:
            return True
        twins = [q for q in self.route if q is not answer and q.sum and q.gives(answer.value)]
        return any(
            (answer.gives(q.value) or answer.gives(q.stated))
            and not any(q.is_same_sum(twin) for twin in twins)
            for q in working.quantities
        )

    def may_pass_through(self, value: complex) -> bool:
        return _size(value) in self._by_size

    def passes_through(self, meanings: Iterable[complex]) -> bool:
        """Whether its own sums, in some order or grouping, work this out."""
        return any(same_meaning(a, b) for a in meanings for b in self._by_size.get(_size(a), ()))

    @cached_property
    def _by_size(self) -> dict[str, list[complex]]:
        index = defaultdict(list)
        for waypoint in self.waypoints:
            index[_size(waypoint)].append(waypoint)
        return index

    def likeness(self, words: str, quantity: Quantity) -> float:
        """From 0 to 1: how far some words are about one of its quantities, and no other."""
        ours, theirs = topic(words), topic(self.words(quantity))
        shared, *sizes = (
            sum(self._rarity.get(w, UNSHARED) for w in t) for t in (ours & theirs, ours, theirs)
        )
        return shared / math.sqrt(math.prod(sizes)) if shared else 0

    @cached_property
    def _rarity(self) -> dict[str, float]:
        counts = Counter(word for q in self.quantities for word in topic(self.words(q)))
        return {word: 1 / math.sqrt(count) for word, count in counts.items()}

    def reached_by(self, working: Working) -> set[Quantity]:
        return {quantity for quantity in self.quantities if self._is_reached(quantity, working)}

    def _is_reached(self, quantity: Quantity, working: Working) -> bool:
        """Where two of its quantities are equal by chance, one result does not serve for both."""
        own = [q for q in working.quantities if q.gives(quantity.value) or q.gives(quantity.stated)]
        earlier = self.quantities[: self.quantities.index(quantity) + 1] if own else [quantity]
        twins = {
            q.sum and q.sum.fresh()
            for q in earlier
            if q.gives(quantity.value) and (q.sum or q is quantity)
        }
        if len(own) >= len(twins):
            return True
        return any(
            same_meaning(a, b)
            for q in own
            for a in working.meanings(q)
            for b in self.meanings(quantity)
        )

    def lacking(self, target: Quantity, reached: Container[Quantity] = ()) -> list[Quantity]:
        """What must still be worked out to get to a quantity, itself included."""
        found = [target]
        for user in found:
            # Where no calculation could be read, everything before it may have gone into it.
            makers = (
                [self.maker(user, value) for value in user.operands]
                if user.sum
                else self.quantities[: self.quantities.index(user)]
            )
            for maker in filter(None, makers):
                if maker not in found and maker not in reached:
                    found.append(maker)
        return sorted(found, key=self.quantities.index)


def _size(value: complex) -> str:
    return f"{abs(value.real):.3g}"


def _with_sum(stated: Quantity, earlier: list[Quantity], givens: frozenset[float]) -> Quantity:
    """A value with no sum beside it may be one operation on the result before."""
    for last in earlier[-1:]:
        partners = sorted({2, *givens, *(quantity.stated for quantity in earlier[:-1])} - {0, 1})
        a, *others = (numeral(tidy(x), decimals=True) for x in (last.stated, *partners))
        sums = (
            make(*pair)
            for b in others
            for make in (add, sub, mul, div)
            for pair in ((a, b), (b, a))
        )
        fitting = (s for s in sums if (value := value_in(s)) and value > 0 and stated.gives(value))
        return replace(stated, sum=next(fitting, None) if stated.value > SMALL else None)
    return stated
