"""The state of the search: a corrected solution so far, and a place in the student's steps."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from correction.checking.answers.outcome import Arrival
from correction.checking.derivation import Derivation, Diagnosis
from correction.checking.solution import Checked
from correction.evidence.case import Case
from correction.mending.updates import Update
from correction.records.result import Change, ErrorType
from correction.suspicions.suspicion import Suspicion


@dataclass(frozen=True)
class Entry:
    """What became of one of the student's steps, or a line that was added."""

    text: str | None
    """None where the step was dropped."""
    change: Change | None
    source: int | None
    cost: float = 0
    suspicion: Suspicion | None = None
    """The doubt that this line acts on."""


@dataclass(frozen=True)
class Draft:
    derivation: Derivation
    position: int = 0
    entries: tuple[Entry, ...] = ()
    updates: tuple[Update, ...] = ()


@dataclass(frozen=True)
class Attempt:
    """One move, and the rollout after it: keeping and recomputing for as long as that works."""

    trail: tuple[Draft, ...]
    ending: Checked | None
    """How the corrected solution fares. None where the rollout stuck at a step."""
    flaws: int = 0
    """The places where it makes no sense, though its mathematics is sound."""

    @property
    def draft(self) -> Draft:
        return self.trail[-1]


@dataclass(frozen=True)
class Script:
    """What the search is given: the student's checked solution, and the doubts about it."""

    original: Derivation
    suspicions: tuple[Suspicion, ...] = ()
    updates: tuple[Update, ...] = ()
    """Corrected values from the earlier parts of the question."""


@dataclass(frozen=True)
class Review:
    """A solution with every step blamed that the evidence bears out, and what was made of it."""

    checked: Checked
    attempt: Attempt | None = None
    another_way: tuple[str, ...] = ()
    compared_with: str | None = None
    """The right solution that it was set beside, as an explanation calls it."""
    wrong_words: tuple[int, Diagnosis] | None = None
    """A step that is blamed though it has no mathematics, and why."""
    case: Case | None = None
    """The evidence against its steps, where the answer is wrong."""
    types: Mapping[ErrorType, float] = field(default_factory=dict)
    """The chance that the first mistake is of each type."""
    is_models_own: bool = False
    """Whether the attempt has a language model's lines that could not be checked."""
    sentence: str = ""
    """A language model's account of the first mistake, for use where the engine has no cause."""

    @property
    def first_wrong(self) -> int | None:
        derivation = self.checked.derivation
        steps = [fact.step for fact in derivation.mistakes]
        steps += [self.wrong_words[0]] if self.wrong_words else []
        unfinished = self.checked.outcome.arrival is Arrival.UNFINISHED
        return min(steps, default=len(derivation.lines) - 1 if unfinished else None)
