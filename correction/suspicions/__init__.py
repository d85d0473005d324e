"""Reasons to doubt a step whose own mathematics is sound.

A wrong answer alone is no such reason. Each kind of suspicion here has evidence of its own: a
standard formula, the problem's statement, or the worked solution.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from correction.algebra.bounds import NoValueError
from correction.checking.solution import Checked
from correction.derivation.graph import Derivation
from correction.suspicions import bounds, formulas, givens, question, worked
from correction.suspicions.suspicion import Suspicion

KINDS = (
    formulas.misquoted, formulas.misapplied, formulas.confused_ratio, givens.miscopied,
    givens.unconverted, givens.comparison_reversed, givens.misread_coefficients,
    givens.false_antiderivative, bounds.false_bound, bounds.unreached_bound, question.other_root,
    question.other_quantity,
)  # fmt: skip


def suspicions(checked: Checked, reference: Derivation | None) -> list[Suspicion]:
    """The best founded first, and among equals the earliest."""
    found: list[Suspicion] = []
    sources: list[Iterator[Suspicion]] = [kind(checked) for kind in KINDS]
    for source in (*sources, *([worked.departures(checked, reference)] if reference else ())):
        with suppress(NoValueError):
            found.extend(source)
    return sorted(found, key=lambda suspicion: (suspicion.cost, suspicion.fact.step))
