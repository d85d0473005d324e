"""Reasons to doubt a step whose own mathematics is sound.

A wrong answer alone is no such reason. Each kind of suspicion here has evidence of its own: a
standard formula, or the problem's own statement.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress

from correction.algebra.bounds import NoValueError
from correction.checking.solution import Checked
from correction.suspicions import bounds, formulas, givens, question
from correction.suspicions.suspicion import Suspicion

KINDS: list[Callable[[Checked], Iterable[Suspicion]]] = [
    formulas.misquoted, formulas.misapplied, formulas.confused_ratio, givens.miscopied,
    givens.unconverted, givens.comparison_reversed, givens.misread_coefficients,
    bounds.false_bound, bounds.unreached_bound, question.other_root, question.other_quantity,
]  # fmt: skip
"""The domains add their own."""


def suspicions(checked: Checked) -> list[Suspicion]:
    """The best founded first, and among equals the earliest."""
    found: list[Suspicion] = []
    for kind in KINDS:
        with suppress(NoValueError):
            found.extend(kind(checked))
    return sorted(found, key=lambda suspicion: (suspicion.cost, suspicion.fact.step))
