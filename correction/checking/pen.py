"""Tell a slip of the pen from a mistake: 0.818 written for 0.878, and 0.878 used all the same."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from string import digits

from correction.algebra.bounds import NoValueError
from correction.algebra.truth import holds
from correction.checking.answers.outcome import Arrival
from correction.checking.rounding import rounding_in
from correction.checking.solution import Checked, check
from correction.derivation.expr import Expr, Op, numbers
from correction.derivation.graph import Derivation, Fact
from correction.derivation.task import Goal
from correction.problem import Problem

MOST_SLIPS = 3
MOST_TRIED = 3
LONGEST_NUMERAL = 9


@dataclass(frozen=True)
class PenSlip:
    step: int
    written: Expr
    meant: str


def slips_of_the_pen(
    problem: Problem, checked: Checked, allowed: int = MOST_SLIPS
) -> list[PenSlip] | None:
    """The miswritten numerals that account for every mistake, with no other line changed.

    Only a problem in words whose answer is right gets this benefit of the doubt.
    """
    derivation = checked.derivation
    if derivation.task.goal is not Goal.OPEN or checked.outcome.arrival is not Arrival.REACHED:
        return None
    if not derivation.mistakes:
        return []
    for slip in islice(
        _candidates(derivation, derivation.mistakes[0]), MOST_TRIED if allowed else 0
    ):
        again = check(problem, _as_meant([line.text for line in derivation.lines], slip))
        fewer = len(again.derivation.mistakes) <= len(derivation.mistakes)
        if fewer and (rest := slips_of_the_pen(problem, again, allowed - 1)) is not None:
            return [slip, *rest]
    return None


def _as_meant(steps: Sequence[str], slip: PenSlip) -> list[str]:
    start, end = slip.written.span or (0, 0)
    return [
        text[:start] + slip.meant + text[end:] if n == slip.step else text
        for n, text in enumerate(steps)
    ]


def _candidates(derivation: Derivation, wrong: Fact) -> Iterator[PenSlip]:
    """A look-alike counts only if it makes the line true and the rest of the work relies on it."""
    link, index = wrong.finding.link, derivation.facts.index(wrong)
    if link is None:
        return
    # A false equation is judged by whether the next line agrees with what was meant.
    goes_on = any(fact.condition or fact.continues for fact in derivation.facts[index + 1 :][:1])
    chained = len(wrong.claim.expr.args) > 2
    elsewhere = {
        *derivation.task.numbers,
        *(n.value for f in derivation.facts if f is not wrong for n in numbers(f.expr)),
    }
    rounding = rounding_in(derivation, link, wrong.claim.cues)
    for fact in (wrong, *derivation.facts[index - 1 : index] * wrong.continues):
        for written in (
            n for n in numbers(fact.claim.expr) if n.span and any(n is m for m in numbers(link))
        ):
            path = next(path for path, node in link.paths() if node is written)
            for meant in _look_alikes(written.text):
                mended = link.put(path, Expr(Op.NUMBER, text=meant))
                with suppress(NoValueError):
                    if (goes_on or chained or Fraction(meant) in elsewhere) and holds(
                        mended, wrong.finding.witness or {}, rounding
                    ):
                        yield PenSlip(fact.step, written, meant)


def _look_alikes(numeral: str) -> list[str]:
    """With one character changed, added or left out."""
    cuts = [(numeral[:n], numeral[n:]) for n in range(len(numeral) + 1)]
    found = (
        before + mark + after[skip:]
        for before, after in (cuts if len(numeral) <= LONGEST_NUMERAL else ())
        for mark in ("", ".", *digits)
        for skip in (0, 1)
    )
    return [
        text
        for text in dict.fromkeys(found)
        if text != numeral and re.fullmatch(r"(0|[1-9]\d*)(\.\d+)?", text)
    ]
