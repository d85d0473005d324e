"""Could a student who reads a solution from the top tell where each number comes from?"""

from __future__ import annotations

import math
import operator
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, combinations_with_replacement

from correction.algebra.bounds import NoValueError
from correction.algebra.floats import estimate
from correction.algebra.solved import values_of
from correction.algebra.values import variants
from correction.checking.derivation import Derivation, Fact
from correction.checking.origins import CONSTANTS
from correction.expressions.terms import pieces
from correction.expressions.tree import ZERO, Expr, Op, equate, is_equation
from correction.mending.replay.amounts import amounts, is_amount, last_place, regrouped, stands_for
from correction.reading.phrases import spelled_numbers

RECENT = 8
OPERATIONS = (operator.add, operator.sub, operator.mul, operator.truediv, lambda a, b: b / a)
SCALES = (1, 100, 0.01)


def amounts_in(expr: Expr) -> list[Expr]:
    return [amount for _, amount in amounts(regrouped(expr))]


def signed_values(expr: Expr) -> set[float]:
    negative = [node for node in expr.walk() if node.op is Op.NEG and is_amount(node)]
    return set(map(estimate, (*amounts_in(expr), *negative)))


def values_in(expr: Expr) -> Iterator[float]:
    """The sizes of its numbers, and of every part that could be worked out."""
    whole = regrouped(expr)
    for part in (*pieces(whole), *amounts_in(whole)) if whole.size < 120 else amounts_in(whole):
        with suppress(NoValueError):
            sizes = (abs(estimate(one)) for one in variants(part) if not part.symbols)
            yield from (size for size in sizes if not math.isnan(size))


def is_among(amount: Expr, values: Iterable[float], *, loosely: bool = False) -> bool:
    """As it is, or rounded, or as a percentage."""
    own = estimate(amount)
    slack = max(last_place(amount), abs(own) / 100)
    near = (k * x for x in values for k in SCALES if abs(k * x - own) <= slack)
    return any(stands_for(amount, value, loosely=loosely) for value in near)


@dataclass
class Reader:
    """What has been seen so far."""

    derivation: Derivation
    given: set[float] = field(default_factory=set)
    seen: list[float] = field(default_factory=list)
    """Every number and part, the latest last."""
    results: list[float] = field(default_factory=list)
    equations: list[Expr] = field(default_factory=list)

    def __post_init__(self) -> None:
        task = self.derivation.task
        self.given |= task.sizes
        self.given |= set(map(float, spelled_numbers(task.text)))
        self.given |= {x for mention in task.mentions for x in values_in(mention)}
        self.equations += task.givens

    def skim(self, fact: Fact) -> None:
        """Take the next claim in, with no questions asked."""
        self.seen += values_in(fact.claim.expr)
        self.results += (abs(x) for x in [estimate(fact.result)] if not math.isnan(x))
        self.equations += [fact.condition] if fact.condition else []

    def has_seen(self, amount: Expr) -> bool:
        return estimate(amount) in CONSTANTS or is_among(
            amount, chain(reversed(self.seen), self.given)
        )

    def read(self, fact: Fact) -> list[Expr]:
        """The numbers of the next claim that come from nowhere."""
        claim, strange = fact.claim.expr, []
        chains = [node for node in claim.walk() if node.op is Op.CHAIN] or [claim]
        for side in (side for x in chains for side in (x.args if x.op is Op.CHAIN else [x])):
            whole = [amount for path, amount in amounts(regrouped(side))]
            fractions = [y for y in whole if y.args and estimate(y) % 1 and self.follows(y, claim)]
            wholes = [x for x in whole if not any(x in y.args for y in fractions)]
            strange += [x for x in wholes if x.op is not Op.DIV and not self.follows(x, claim)]
            self.seen += values_in(side)
        self.skim(fact)
        return strange

    def follows(self, amount: Expr, claim: Expr = ZERO, *, in_the_head: bool = True) -> bool:
        """Whether it has been seen, or is one step from what has."""
        if self.has_seen(amount):
            return True
        count = 2 * RECENT if claim.symbols else RECENT
        rounded = (f(x) for x in self.results[-2:] for f in (math.floor, math.ceil, float))
        return (
            is_among(amount, rounded, loosely=True)
            or (
                is_among(amount, self._in_one_step(count))
                if in_the_head
                else any(stands_for(amount, x) for x in self._converted())
            )
            or is_among(amount, self._roots(claim))
        )

    def _converted(self) -> Iterator[float]:
        for x in filter(None, self.results[-2:]):
            yield from (math.sqrt(x), 1 / x, x * 1000, x / 1000)

    def _in_one_step(self, count: int) -> Iterator[float]:
        recent = list(dict.fromkeys(reversed(self.seen)))[:count]
        at_hand = [
            x for x in dict.fromkeys((*recent, *self.results[-3:], *sorted(self.given))) if x
        ]
        for x in at_hand:
            yield from (x * x, math.sqrt(x), 1 / x, x / 2, 2 * x, abs(1 - x), x * 1000, x / 1000)
            yield from (abs(1 - x / 100), 1 + x / 100)
        for a, b in combinations_with_replacement(at_hand[:24], 2):
            yield from (abs(operation(a, b)) for operation in OPERATIONS)
        yield from (sum(self.results[-count:]) for count in range(3, 7))

    def _roots(self, claim: Expr) -> Iterator[float]:
        """Of the last equation or two, and what the claim's own sides come to there."""
        for count in (1, 2, 3):
            equations = [_as_equation(each) for each in self.equations[-count:]]
            for name in sorted({name for each in equations[-1:] for name in each.symbols}):
                with suppress(NoValueError):
                    for root in values_of(equations, name) or ():
                        sides = (estimate(x, {name: float(root)}) for x in claim.args)
                        yield from (abs(x) for x in (float(root), *sides) if not math.isnan(x))


def _as_equation(statement: Expr) -> Expr:
    is_plain = statement.op is Op.CHAIN and len(statement.args) == 2 and not is_equation(statement)
    return equate(statement.args) if is_plain else statement
