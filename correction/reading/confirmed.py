"""Lines whose reading the student saw, typeset, before handing them in."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from correction.expressions.latex import Typesetter
from correction.reading.claim import Line
from correction.reading.dialect import Dialect
from correction.reading.habits import dialect_of_problem, with_solution
from correction.reading.keyed import is_as_written, is_keyed, keyed_dialect
from correction.reading.lines import read
from correction.reading.readings import LIKELY, Reading, readings

_UPRIGHT = re.compile(r"\\text\{([^{}]*)\}")
_SPACE = re.compile(r"\\[, ]|\s")


@dataclass(frozen=True)
class Confirmed:
    """It knows neither the key nor the worked solution, so what it shows is no hint."""

    steps: frozenset[str]
    dialect: Dialect

    @classmethod
    def of(cls, question: str, steps: Sequence[str]) -> Confirmed:
        return cls(frozenset(steps), with_solution(dialect_of_problem(question), steps))

    def shown(self, text: str) -> Line:
        if not is_keyed(text):
            return read(text, self.dialect)
        lines = (each.line for each in readings(text, keyed_dialect(self.dialect), dearest=LIKELY))
        return next(filter(is_as_written, lines), Line(text, (), unread=True))

    def readings(self, text: str, dialect: Dialect) -> list[Reading]:
        """Those that look like the one shown. Nobody can confirm what typesetting does not show,
        such as whether an angle is in degrees, or the m of 5m is a unit."""
        shown = self.shown(text)
        alike = _alike(shown, dialect) or _alike(shown, self.dialect) or [Reading(shown)]
        return [replace(each, cost=each.cost - alike[0].cost) for each in alike]


def _alike(shown: Line, dialect: Dialect) -> list[Reading]:
    text, seen = shown.text, _look(shown)
    if not is_keyed(text):
        return [each for each in readings(text, dialect) if _look(each.line) == seen]
    found = () if shown.unread else readings(text, keyed_dialect(dialect))
    return [each for each in found if is_as_written(each.line)]


def _look(line: Line) -> tuple[bool, str]:
    parts, at = [], 0
    for claim in line.claims:
        parts += [line.text[at : claim.span[0]], Typesetter().latex(claim.expr)]
        at = claim.span[1]
    return line.unread, _SPACE.sub("", _UPRIGHT.sub(r"\1", "".join([*parts, line.text[at:]])))
