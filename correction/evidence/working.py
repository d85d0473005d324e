"""A solution as a graph of quantities: which one is made from which."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from correction.checking.derivation import Derivation
from correction.evidence.quantities import Quantity, quantities, value_in
from correction.evidence.regrouping import Regrouper
from correction.expressions.tree import Expr, Op, is_numeral
from correction.reading.phrases import kind_of, sentence_of

LARGEST_EXPANSION = 80


@dataclass(frozen=True)
class Working:
    derivation: Derivation

    @cached_property
    def quantities(self) -> list[Quantity]:
        return quantities(self.derivation)

    @cached_property
    def givens(self) -> frozenset[float]:
        return frozenset(map(float, self.derivation.task.numbers))

    @cached_property
    def regrouper(self) -> Regrouper:
        return Regrouper(self.givens - {0, 1, 2, 100})

    @cached_property
    def results(self) -> list[float]:
        return [x for quantity in self.quantities for x in (quantity.value, quantity.stated)]

    @cached_property
    def last(self) -> Quantity | None:
        """The last that is worked out, and not only stated."""
        return next((q for q in reversed(self.quantities) if q.is_worked), None)

    @cached_property
    def is_arithmetic(self) -> bool:
        """Whether it is mostly sums, so that its values tell its story."""
        facts = [fact for fact in self.derivation.facts if fact.expr.args]
        return sum(bool(fact.result.symbols) for fact in facts) <= len(facts) / 3

    def words(self, quantity: Quantity) -> str:
        """The sentences that lead up to a quantity, and its own."""
        line = self.derivation.lines[quantity.step]
        return sentence_of(line, quantity.fact.claim)

    def kind(self, quantity: Quantity) -> frozenset[str]:
        return kind_of(self.derivation.lines[quantity.step].text, quantity.fact.result)

    def users(self, quantity: Quantity) -> list[Quantity]:
        later = self.quantities[self.quantities.index(quantity) + 1 :]
        return [user for user in later if any(map(quantity.gives, user.operands))]

    def maker(self, user: Quantity, value: float) -> Quantity | None:
        """The latest quantity before another that has this value."""
        earlier = takewhile(lambda q: q is not user and q.step <= user.step, self.quantities)
        return next(
            (quantity for quantity in reversed(list(earlier)) if quantity.gives(value)), None
        )

    def behind(self, quantity: Quantity) -> list[Quantity]:
        """A quantity, and all those that it is made from."""
        return [q for q in self.quantities if q in self._ancestry.get(quantity, ())]

    def goes_round(self, quantity: Quantity) -> bool:
        """Whether it only undoes the sum before it, as 19 + 2 = 21 does 21 - 19 = 2."""
        makers = filter(None, (self.maker(quantity, value) for value in quantity.operands))
        terms = {quantity.value, *quantity.operands}
        return len(terms) == 3 and any({m.value, *m.operands} == terms for m in makers)

    @cached_property
    def _ancestry(self) -> dict[Quantity, set[Quantity]]:
        found: dict[Quantity, set[Quantity]] = {}
        for user in self.quantities:
            makers = filter(None, (self.maker(user, value) for value in user.operands))
            found[user] = {user}.union(*(found[maker] for maker in makers))
        return found

    @cached_property
    def expansions(self) -> dict[Quantity, list[Expr]]:
        """Each calculation from the problem's numbers up.

        A number can be both an earlier result and in the problem, so there are three readings: it
        is always the result, it is the result once in each sum, or it never is.
        """
        readings = [self._spelled_out(times) for times in (math.inf, 1, 0)]
        return {q: list(dict.fromkeys(reading[q] for reading in readings)) for q in readings[0]}

    def _spelled_out(self, times: float) -> dict[Quantity, Expr]:
        found: dict[Quantity, Expr] = {}
        uses = Counter[tuple[Quantity, float]]()

        def opened(node: Expr) -> Expr | None:
            value = value_in(node) if is_numeral(node) and node.op is not Op.NEG else None
            maker = self.maker(quantity, value) if value else None
            if not (value and maker and maker in found):
                return None
            uses[quantity, value] += 1
            given = value in self.givens and uses[quantity, value] > times
            return node if given else Expr(Op.GROUP, (found[maker],), "(")

        for quantity in self.quantities:
            if quantity.sum:
                whole = quantity.sum.rewrite(opened)
                small = sum(1 for _ in whole.walk()) < LARGEST_EXPANSION
                found[quantity] = whole if small else quantity.sum
        return found

    def meanings(self, quantity: Quantity) -> list[complex]:
        if quantity not in self._meanings:
            wholes = [quantity.fact.expr] if quantity.is_root else self.expansions.get(quantity, [])
            self._meanings[quantity] = list(filter(None, map(self.regrouper.worth, wholes)))
        return self._meanings[quantity]

    @cached_property
    def _meanings(self) -> dict[Quantity, list[complex]]:
        return {}

    @cached_property
    def waypoints(self) -> list[complex]:
        """What it would have worked out with its sums in any order or grouping."""
        wholes = (whole for readings in self.expansions.values() for whole in readings)
        roots = {x for q in self.quantities if q.is_root for x in self.meanings(q)}
        return sorted(roots.union(*map(self.regrouper.waypoints, wholes)), key=abs)
