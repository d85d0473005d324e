"""Known mistakes that leave every sum true: a wrong number put in, or a wrong thing said."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import KW_ONLY, dataclass

from correction.checking.solution import Checked
from correction.records.result import ErrorType


@dataclass(frozen=True)
class Cause:
    id: str
    name: str
    """What a teacher would call it."""
    _: KW_ONLY
    truth: str
    """The true rule, as the start of a sentence."""
    hint: str
    """For the student. It never gives the answer away."""
    error_type: ErrorType
    cue: str
    """Patterns, joined by " & ", that the problem's wording must all have."""
    example: tuple[str, str, str]
    """A problem, its key, and a solution that shows the mistake, with a line to each |."""
    should: Callable[[float, Collection[float]], Iterable[float]] = lambda *_: ()
    """What a number should have been, given the problem's numbers. Evidence must bear it out."""
    steps: Callable[[Checked], Iterable[int]] = lambda _: ()
    """The steps of a wrong solution that show the mistake by themselves."""
    unless: str = "(?!)"
    """A pattern for work that shows that the student does know this."""
    is_easily_met: bool = False
    """Whether its numbers often fit by chance, so that it is named only if they give the key."""
    is_decisive: bool = False
    """Whether such a step is blamed without more ado."""

    def is_cued(self, problem: str, work: str) -> bool:
        is_asked = all(re.search(cue, problem, re.IGNORECASE) for cue in self.cue.split(" & "))
        return is_asked and not re.search(self.unless, work, re.IGNORECASE)


CAUSES: list[Cause] = []
"""Where two explain a line, the earlier one names it."""


def scaled(*factors: float) -> Callable[[float, Collection[float]], list[float]]:
    """For a unit that was not converted, whichever way."""
    return lambda x, _: [y for factor in factors for y in (x * factor, x / factor)]


def saying(pattern: str) -> Callable[[Checked], list[int]]:
    def steps(checked: Checked) -> list[int]:
        lines = enumerate(checked.derivation.lines)
        return [n for n, line in lines if re.search(pattern, line.text, re.IGNORECASE)]

    return steps
