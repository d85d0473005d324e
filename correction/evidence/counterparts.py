"""The line of a right solution that stands where one of the student's does."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property

from correction.algebra.sampling import same
from correction.checking.by_world import agree, is_equivalent, is_given, sizes
from correction.checking.derivation import Derivation, Fact
from correction.checking.meaning import is_label
from correction.expressions.terms import pieces
from correction.expressions.tree import Expr, Op, is_numeral, is_statement, numbers
from correction.reading.claim import Cue
from correction.reading.phrases import topic

LARGEST_TREE = 80


@dataclass(frozen=True)
class Pair:
    own: Fact
    true: Fact
    likeness: float
    """From 0 to about 2."""


@dataclass(frozen=True)
class Counterparts:
    derivation: Derivation
    right: Derivation

    @cached_property
    def missed(self) -> list[Fact]:
        """The right solution's claims that the student's work never comes to."""
        return [fact for fact in _telling(self.right) if not self._is_reached(fact)]

    def of(self, step: int) -> Pair | None:
        """The closest that any of this step's claims comes to one that was missed."""
        own = [fact for fact in _telling(self.derivation, every=True) if fact.step == step]
        pairs = (
            Pair(fact, true, self._likeness(fact, true) - 0.04 * place)
            for fact in own
            for place, true in enumerate(self.missed)
        )
        return max(pairs, key=lambda pair: pair.likeness, default=None)

    @cached_property
    def _parts(self) -> list[Expr]:
        whole = (fact.expr for fact in self.derivation.facts if fact.expr.size < LARGEST_TREE)
        return list(dict.fromkeys(part for expr in whole for part in pieces(expr)))

    @cached_property
    def _values(self) -> set[float]:
        return {x for part in self._parts for x in sizes(part)}

    def _is_reached(self, fact: Fact) -> bool:
        value, facts = fact.result, self.derivation.facts
        written = _marks(self.right.lines[fact.step].text[slice(*fact.claim.span)])
        if len(written) > 4 and any(written in _marks(x.text) for x in self.derivation.lines):
            return True
        if fact.condition and not is_label(fact.start):
            return any(f.condition and is_equivalent(f.condition, fact.condition) for f in facts)
        if is_statement(value) or value.op in (Op.TUPLE, Op.LIST, Op.RATIO):
            return any(value.fresh() in (f.expr.fresh(), f.result.fresh()) for f in facts)
        if not (own := sizes(value)):
            return any(part.symbols == value.symbols and same(part, value) for part in self._parts)
        if (
            is_numeral(value)
            and any(is_given(self.right.task, x) for x in own)
            and len(fact.expr.args) < 3
        ):
            return True
        # The 3 of -3 is no sign that 3 was reached.
        ends = {x for f in facts for x in sizes(f.result)}
        among = self._values - {-x for x in ends if x} | ends
        return any(agree(x, y) for x in own for y in among)

    def _likeness(self, own: Fact, true: Fact) -> float:
        ours, theirs = own.claim.expr, true.claim.expr
        words = (
            topic(d.lines[f.step].text) for d, f in ((self.derivation, own), (self.right, true))
        )
        names = {is_label(side) and side.text.lower() for side in (own.start, true.start)}
        return (
            0.8 * _shared(*({n.value for n in numbers(x)} for x in (ours, theirs)))
            + 0.4
            * _shared(
                *(
                    {(n.op, n.text[:3] * (n.op is Op.CALL)) for n in x.walk() if n.args}
                    for x in (ours, theirs)
                )
            )
            + 0.3 * _shared(ours.symbols, theirs.symbols)
            + 0.4 * _shared(*words)
            + 0.5 * (len(names) == 1 and all(names))
        )


def _telling(derivation: Derivation, *, every: bool = False) -> list[Fact]:
    return [
        fact
        for fact in derivation.facts
        if fact.step >= 0
        and fact.expr.size < LARGEST_TREE
        and not fact.claim.cues & (Cue.ASIDE | Cue.OPERAND | Cue.CHECK)
        and (numbers(fact.expr) or (every and fact.expr.args))
    ]


def _marks(text: str) -> str:
    """Without what differs from one keyboard to another."""
    plain = unicodedata.normalize("NFKC", text).replace("−", "-").replace("÷", "/")
    return re.sub(r"\\(?:left|right|times|cdot)|[\s^*×·(){}]", "", plain)


def _shared(a: Set[object], b: Set[object]) -> float:
    return len(a & b) / len(a | b) if a or b else 0
