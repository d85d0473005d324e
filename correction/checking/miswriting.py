"""Tell a slip of the pen from a mistake: 0.818 written for 0.878, and 0.878 used all the same."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, islice
from string import digits

from correction.algebra.bounds import NoValueError
from correction.algebra.truth import holds
from correction.checking.answers.outcome import Arrival
from correction.checking.derivation import Derivation, Fact, Fault
from correction.checking.rounding import rounding_in
from correction.checking.solution import Checked, check
from correction.expressions.tree import Expr, Op, numbers
from correction.reading.task import Goal
from correction.records.problem import Problem
from correction.records.result import Span

MOST_SLIPS = 2
MOST_TRIED = 6
LONGEST_NUMERAL = 9
MISWRITTEN_SIGNS = {Op.ADD: "÷×", Op.PLUS_MINUS: "÷"}


@dataclass(frozen=True)
class PenSlip:
    step: int
    span: Span
    meant: str | None
    """None where it may as well be the line before that is miswritten."""

    def reason(self, line: str) -> str:
        if self.meant is None:
            return "It does not follow from the line before, and one of the two may be miswritten."
        written = line[slice(*self.span)].strip().replace(r"\pm", "±")
        return f"The {written} looks like a slip of the pen for {self.meant}."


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
    wrong = derivation.mistakes[0]
    candidates = chain(_numerals(derivation, wrong), _signs(wrong))
    for slip in islice(candidates, MOST_TRIED if allowed else 0):
        again = check(problem, _as_meant([line.text for line in derivation.lines], slip))
        fewer = len(again.derivation.mistakes) <= len(derivation.mistakes)
        if fewer and (rest := slips_of_the_pen(problem, again, allowed - 1)) is not None:
            return [slip, *rest]
    answer = checked.outcome.fact
    clash = wrong.finding.fault is Fault.CONTRADICTS and len(derivation.mistakes) == 1
    return (
        [PenSlip(wrong.step, wrong.claim.span, None)]
        if clash and answer and answer.tainted
        else None
    )


def _as_meant(steps: Sequence[str], slip: PenSlip) -> list[str]:
    start, end = slip.span
    return [
        text[:start] + (slip.meant or "") + text[end:] if n == slip.step else text
        for n, text in enumerate(steps)
    ]


def _numerals(derivation: Derivation, wrong: Fact) -> Iterator[PenSlip]:
    """A look-alike counts only if it makes the line true and the rest of the work relies on it."""
    link, index = wrong.finding.link, derivation.facts.index(wrong)
    if link is None:
        return
    goes_on = any(fact.condition or fact.continues for fact in derivation.facts[index + 1 :][:1])
    others = (fact.expr for fact in derivation.facts if fact is not wrong)
    elsewhere = {*derivation.task.numbers, *(n.value for expr in others for n in numbers(expr))}
    own = numbers(wrong.claim.expr)
    for path, node in link.paths():
        # A line that begins with = is about the numerals of the line before as well.
        step = wrong.step if any(node is n for n in own) else derivation.facts[index - 1].step
        for meant in _look_alikes(node.text) if node.op is Op.NUMBER and node.span else ():
            relied_on = goes_on or len(wrong.claim.expr.args) > 2 or Fraction(meant) in elsewhere
            if (
                node.span
                and relied_on
                and _is_true(derivation, wrong, link.put(path, Expr(Op.NUMBER, text=meant)))
            ):
                yield PenSlip(step, node.span, meant)


def _is_true(derivation: Derivation, wrong: Fact, link: Expr) -> bool:
    with suppress(NoValueError):
        return holds(
            link, wrong.finding.witness or {}, rounding_in(derivation, link, wrong.claim.cues)
        )
    return False


def _signs(wrong: Fact) -> Iterator[PenSlip]:
    """A + for a ÷ or a ×."""
    for node in wrong.claim.expr.walk():
        spans = [arg.span for arg in node.args if arg.span]
        for meant in MISWRITTEN_SIGNS.get(node.op, "") if len(spans) == 2 else ():
            yield PenSlip(wrong.step, (spans[0][1], spans[1][0]), meant)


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
