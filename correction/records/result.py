"""What the engine says about one solution, in the words that code, JSON and docs share."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

Span = tuple[int, int]
"""Half-open character offsets into one line."""


class Status(StrEnum):
    CORRECT = "correct"
    CORRECTED = "corrected"
    FLAGGED = "flagged"
    UNSURE = "unsure"
    REFUSED = "refused"


class Verdict(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    CARRIED = "carried"
    UNCHECKED = "unchecked"


class Basis(StrEnum):
    PROVED = "proved"
    LIKELY = "likely"


class Change(StrEnum):
    KEPT = "kept"
    FIXED = "fixed"
    RECOMPUTED = "recomputed"
    ADDED = "added"


class ErrorType(StrEnum):
    COMPUTATIONAL = "computational"
    FORMULA_MISUSE = "formula_misuse"
    LOGICAL = "logical"
    BOUNDING = "bounding"
    MISREAD = "misread"
    UNITS = "units"
    FORM = "form"
    INCOMPLETE = "incomplete"
    OTHER = "other"

    @property
    def hint(self) -> str:
        """For a mistake with no hint of its own. Like those, it is the same whatever the answer."""
        return _HINTS[self]


_HINTS = {
    ErrorType.COMPUTATIONAL: "Do this step again, a little at a time. Do you get the same?",
    ErrorType.FORMULA_MISUSE: "Which rule did you use? Look it up, or test it with small numbers.",
    ErrorType.LOGICAL: "Say in words what this step finds. Is that what the problem needs?",
    ErrorType.BOUNDING: "Which values does the problem allow? Check yours at the edges.",
    ErrorType.MISREAD: "Compare your numbers, and what you found, with the problem's wording.",
    ErrorType.UNITS: "Write the unit beside every number. Do they match?",
    ErrorType.FORM: "In what form does the problem ask for the answer?",
    ErrorType.INCOMPLETE: "Read the problem again. What is still to be found?",
    ErrorType.OTHER: "Check each step against the problem, and test your answer in it.",
}


@dataclass(frozen=True, kw_only=True)
class StepResult:
    """The judgement on one of the student's steps."""

    verdict: Verdict
    basis: Basis | None = None
    reason: str | None = None
    """Why the step is wrong or unchecked, as one sentence for a teacher."""
    error_type: ErrorType | None = None
    misconception: str | None = None
    marked: tuple[Span, ...] = ()
    """The parts of the student's line that the correction changes."""
    reading: str | None = None
    """Its mathematics as it was understood, with every operation written out."""
    reached: str | None = None
    """Where the working stands after it, in plain text. None where it only repeats the problem."""
    grounds: str | None = None
    """The values that disprove it, or what it was tested against."""


@dataclass(frozen=True, kw_only=True)
class CorrectedLine:
    text: str
    change: Change
    source: int | None
    """The student's step that this line stands for. An added line has none."""
    marked: tuple[Span, ...] = ()
    """The parts of `text` that differ from the student's line."""


@dataclass(frozen=True, kw_only=True)
class ModelUse:
    """What a language model was asked for one solution."""

    name: str
    helped: bool
    """Whether the result rests on it."""
    trouble: str | None
    """Why its help was lost or cut short, as a sentence for a teacher."""
    requests: int
    prompt_tokens: int
    completion_tokens: int
    seconds: float
    entropy: float | None
    """Of the top 20 tokens, in nats: the mean over its replies."""


@dataclass(frozen=True, kw_only=True)
class Result:
    status: Status
    first_wrong: int | None = None
    error_type: ErrorType | None = None
    misconception: str | None = None
    explanation: str | None = None
    steps: tuple[StepResult, ...] = ()
    correction: tuple[CorrectedLine, ...] = ()
    answer: str | None = None
    """What the corrected solution arrives at, as LaTeX with no units."""
    basis: Basis | None = None
    follow_through: bool = False
    """Whether the answer is wrong only by following on from a wrong answer to an earlier part."""
    another_way: tuple[str, ...] = ()
    """A right solution to offer apart, where the student's own could not be mended."""
    hint: str | None = None
    """For the student. It never gives the answer."""
    message: str | None = None
    """Why the solution was refused or is unsure, or a remark about the key."""
    own_answer: str | None = None
    """What the student's own solution arrives at, in plain text with no units."""
    has_working: bool = True
    """False for a bare answer."""
    method: str | None = None
    """The way that the student went about it, in a teacher's words."""
    awarded: tuple[int | None, ...] = ()
    """For each point of the scheme, the marks earned. None is left for the teacher."""
    earned_at: tuple[int | None, ...] = ()
    """For each point that earned any, the step that shows it."""
    is_open: bool = False
    """Whether the exact checks left something that a language model might settle."""
    model: ModelUse | None = None
    is_models_own: bool = False
    """Whether a language model wrote lines of the correction that could not be checked."""
    timed_out: bool = False
    """Whether the last-resort clock stopped the check. The result says nothing: try again."""

    def as_json(self) -> dict[str, Any]:
        """Plain dictionaries, lists and strings: the form that is printed and stored."""
        plain: dict[str, Any] = json.loads(json.dumps(asdict(self)))
        return plain
