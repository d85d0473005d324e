"""A doubt about one claim, with what it would say if the doubt is well founded."""

from __future__ import annotations

from dataclasses import dataclass

from correction.checking.derivation import Diagnosis, Fact, Fault, Finding
from correction.expressions.tree import Expr
from correction.records.result import Basis, ErrorType, Verdict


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
