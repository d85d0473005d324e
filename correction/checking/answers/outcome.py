"""What a derivation arrives at."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

from correction.checking.derivation import Diagnosis, Fact
from correction.expressions.tree import (
    Expr,
)


class Arrival(Enum):
    REACHED = auto()
    MISSED = auto()
    UNFINISHED = auto()
    WRONG_FORM = auto()
    WRONG_UNIT = auto()
    UNKNOWN = auto()
    """There is no key, or no answer that can be read."""


@dataclass(frozen=True)
class Outcome:
    arrival: Arrival
    answer: Expr | None = None
    fact: Fact | None = None
    """Where the answer is given."""
    doubt: str | None = None
    """Why it cannot be told, where that is so, as a sentence for a teacher."""
    in_words: bool = False
    """Whether it was words that decided it."""
    objection: tuple[int, Diagnosis] | None = None
    """A step that spoils the answer by what it says, such as a wrong reason, and why."""

    @property
    def is_wrong(self) -> bool:
        return self.arrival not in (Arrival.REACHED, Arrival.UNKNOWN)
