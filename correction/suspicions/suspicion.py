"""A doubt about one claim, with what it would say if the doubt is well founded."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from correction.algebra.sampling import sampled
from correction.checking.meaning import is_label
from correction.derivation.claim import Cue
from correction.derivation.expr import Expr, Op, Path, is_numeral
from correction.derivation.graph import Derivation, Diagnosis, Fact, Fault, Finding
from correction.result import Basis, ErrorType, Verdict


@dataclass(frozen=True)
class Suspicion:
    fact: Fact
    diagnosis: Diagnosis
    remedy: Expr | None = None
    """The claim as it should have begun. Its later sides are still to be worked out again."""
    firm: bool = False
    """Whether it stands without a correction that reaches the key."""
    cost: float = 1
    words: tuple[tuple[str, str], ...] = ()

    def repeats(self, earlier: Suspicion) -> bool:
        same_rule = self.diagnosis.misconception == earlier.diagnosis.misconception
        return bool(
            (same_rule and self.diagnosis.misconception)
            or (self.words and self.words == earlier.words)
        )

    @property
    def is_named(self) -> bool:
        """Whether it is a known misconception, or a unit that was not converted."""
        return bool(self.diagnosis.misconception) or self.diagnosis.error_type is ErrorType.UNITS

    @property
    def finding(self) -> Finding:
        return Finding(
            Verdict.WRONG, fault=Fault.SUSPECTED, basis=Basis.LIKELY, diagnosis=self.diagnosis
        )


def calculations(derivation: Derivation) -> Iterator[tuple[Fact, Path, Expr]]:
    """Where each claim starts calculating: its first side that is only numbers."""
    for fact in derivation.facts:
        expr = fact.claim.expr
        if fact.step < 0 or (
            fact.expr is not expr and not (is_label(fact.start) or fact.condition)
        ):
            continue
        if fact.claim.cues & (Cue.CHECK | Cue.ASIDE):
            continue
        sides: list[tuple[Path, Expr]] = (
            [((n,), side) for n, side in enumerate(expr.args)]
            if expr.op is Op.CHAIN
            else [((), expr)]
        )
        closed = (
            (path, side) for path, side in sides if not side.symbols and sampled(side) is not None
        )
        if first := next(closed, None):
            yield fact, *first
        for path, point in [pair for pair in sides if pair[1].op is Op.TUPLE][:1]:
            yield from (
                (fact, (*path, n), part)
                for n, part in enumerate(point.args)
                if not part.symbols and not is_numeral(part)
            )
