"""What a right solution has that a wrong line may have been aiming at."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from correction.algebra.floats import estimate
from correction.checking.by_world import agree
from correction.checking.derivation import Derivation, Fact
from correction.checking.meaning import is_named_function, is_opaque
from correction.expressions.tree import Expr, Op, is_statement, links
from correction.mending.replay.amounts import amounts, is_amount, is_standard_form, regrouped
from correction.reading.claim import Cue

COMMON = frozenset({0, 1, 2, 100})


@dataclass(frozen=True)
class Target:
    fact: Fact
    expr: Expr
    """A calculation, a part of one, or a value that is only stated."""
    value: float
    origins: frozenset[float]
    """The numbers that it is made from, through any earlier results."""
    is_whole: bool


@dataclass(frozen=True)
class Targets:
    derivation: Derivation

    @cached_property
    def values(self) -> list[Target]:
        found: list[Target] = []
        for fact in self._facts:
            for side in _sides(fact):
                parts = [] if is_amount(side) else [x for x in side.walk() if x is not side.core]
                for part in (side.core, *parts):
                    value = estimate(part)
                    is_worked = part is side.core or not (is_amount(part) or part.core is not part)
                    if is_worked and not math.isnan(value):
                        origins = _origins(part, found)
                        found.append(Target(fact, part, value, origins, part is side.core))
        return found

    @cached_property
    def numbers(self) -> list[Expr]:
        """Each that it writes, with any minus sign that is its own, and each sine or cosine."""
        nodes = (x for fact in self._facts for side in _sides(fact) for x in _operands(side))
        return list({estimate(node): node.fresh() for node in nodes}.values())

    @cached_property
    def relations(self) -> list[tuple[Fact, Expr]]:
        chains = ((f, x) for f in self._facts for x in f.claim.expr.walk() if x.op is Op.CHAIN)
        return [
            (fact, link)
            for fact, chain in chains
            for link in ([chain] if len(chain.args) == 2 else links(chain))
            if link.symbols and not is_opaque(link)
        ]

    @cached_property
    def expressions(self) -> list[Expr]:
        """The sides with letters in them, their parts, and the points."""
        sides = [side for fact in self._facts for side in _sides(fact)]
        parts = (part.core for side in sides for part in (side, *side.core.args))
        lettered = (part for part in parts if part.args and (part.symbols or part.op is Op.TUPLE))
        return list(dict.fromkeys(part for part in lettered if not is_named_function(part)))

    @cached_property
    def sides(self) -> set[Expr]:
        return {side.core for fact in self._facts for side in _sides(fact)}

    @cached_property
    def worked(self) -> list[Target]:
        return [target for target in self.values if target.is_whole and not is_amount(target.expr)]

    def origins_of(self, expr: Expr) -> frozenset[float]:
        return _origins(expr, self.values)

    def giving(self, value: float) -> list[Target]:
        return [target for target in self.values if agree(target.value, value)]

    @cached_property
    def _facts(self) -> list[Fact]:
        aside = Cue.CHECK | Cue.OPERAND
        return [f for f in self.derivation.facts if f.step >= 0 and not f.claim.cues & aside]


def _sides(fact: Fact) -> list[Expr]:
    whole = regrouped(fact.claim.expr)
    chains = [node for node in whole.walk() if node.op is Op.CHAIN]
    return [side for chain in chains for side in chain.args] if is_statement(whole) else [whole]


def _operands(side: Expr) -> Iterator[Expr]:
    yield from (amount for _, amount in amounts(side))
    for node in side.walk():
        yield from node.args[: is_standard_form(node) and node.op is Op.MUL]
        is_factor = (node.op is Op.CALL and "°" in node.text) or node.text == "π"
        if (is_factor or (node.op is Op.NEG and is_amount(node))) and not node.symbols:
            yield node


def _origins(expr: Expr, earlier: Iterable[Target]) -> frozenset[float]:
    made = [target for target in earlier if target.is_whole and not is_amount(target.expr)]
    found: set[float] = set()
    for _, amount in amounts(expr):
        value = estimate(amount)
        makers = (each.origins for each in made if agree(abs(each.value), value))
        found |= next(makers, set() if amount.op is Op.DIV else {value})
    return frozenset(found - COMMON)
