"""Lines whose reading the student saw, typeset, before handing them in."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from correction.expressions.latex import Typesetter
from correction.reading.claim import Line
from correction.reading.dialect import Dialect
from correction.reading.habits import dialect_of_problem, with_solution
from correction.reading.lines import read
from correction.reading.readings import Reading, readings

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
        return read(text, self.dialect)

    def readings(self, text: str, dialect: Dialect) -> list[Reading]:
        """Those that look like the one shown. Nobody can confirm what typesetting does not show,
        such as whether an angle is in degrees, or the m of 5m is a unit."""
        seen = _look(self.shown(text))
        alike = [each for each in readings(text, dialect) if _look(each.line) == seen]
        alike = alike or [x for x in readings(text, self.dialect) if _look(x.line) == seen]
        return [replace(each, cost=each.cost - alike[0].cost) for each in alike]


def _look(line: Line) -> tuple[bool, str]:
    parts, at = [], 0
    for claim in line.claims:
        parts += [line.text[at : claim.span[0]], Typesetter().latex(claim.expr)]
        at = claim.span[1]
    return line.unread, _SPACE.sub("", _UPRIGHT.sub(r"\1", "".join([*parts, line.text[at:]])))
