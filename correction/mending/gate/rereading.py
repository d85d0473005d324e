"""A correction read again from its text, beside the student's solution."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from correction.algebra.floats import estimate
from correction.checking.derivation import Derivation, Fact
from correction.checking.solution import Checked, check_as
from correction.expressions.tree import Expr, Op, is_equation, is_statement, numbers
from correction.reading.claim import Cue
from correction.records.result import Change, CorrectedLine


@dataclass(frozen=True)
class Reread:
    original: Derivation
    lines: Sequence[CorrectedLine]
    blamed: int | None
    """The step that must not stay as it was. None for work that only stops short."""
    known: Iterable[Expr] = ()
    """Values that need no working here: the answers to earlier parts."""

    @cached_property
    def ending(self) -> Checked:
        return check_as(self.original.task, [line.text for line in self.lines])

    @property
    def derivation(self) -> Derivation:
        return self.ending.derivation

    @cached_property
    def first_change(self) -> int:
        is_same = (x.change is Change.KEPT and x.source == n for n, x in enumerate(self.lines))
        return next((n for n, same in enumerate(is_same) if not same), len(self.lines))

    def changed(self) -> Iterator[tuple[int, CorrectedLine, int]]:
        """Each of the student's lines that was rewritten: its place, itself and its source."""
        for n, line in enumerate(self.lines):
            if line.source is not None and line.change is not Change.KEPT:
                yield n, line, line.source


def words_of(derivation: Derivation, step: int) -> str:
    line = derivation.lines[step]
    edges = [0, *(edge for claim in line.claims for edge in claim.span), len(line.text)]
    return " ".join(line.text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))


def is_a_result(fact: Fact) -> bool:
    is_aside = fact.claim.cues & (Cue.ASIDE | Cue.CHECK | Cue.OPERAND)
    is_relation = is_statement(fact.expr) and not is_equation(fact.expr)
    is_named = not fact.start.symbols or fact.start.op is Op.SYMBOL
    return (
        is_named
        and bool(numbers(fact.result))
        and not (is_aside or is_relation or math.isnan(estimate(fact.result)))
    )
