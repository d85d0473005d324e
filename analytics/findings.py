"""What stands for each solution, read from the database in one narrow query.

A year's work is too much to load as models, so this repeats the order of precedence in
`tutor.marking.outcomes` as SQL. A test holds the two together.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Case, F, Q, QuerySet, Value, When

from correction import Basis, ErrorType, Status
from tutor.marking.models import Submission


class Place(StrEnum):
    """Every solution that was set is in exactly one."""

    RIGHT = "right"
    FOLLOWS = "follows"
    MISTAKEN = "mistaken"
    UNKNOWN = "unknown"
    UNSURE = "unsure"
    PENDING = "pending"
    DRAFT = "draft"
    BLANK = "blank"
    AWAY = "away"
    MISSING = "missing"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Place.RIGHT: "Right",
    Place.FOLLOWS: "Follows on from an earlier part",
    Place.MISTAKEN: "Mistake found",
    Place.UNKNOWN: "Wrong answer, cause unknown",
    Place.UNSURE: "Not sure",
    Place.PENDING: "Not checked yet",
    Place.DRAFT: "Drafts left out",
    Place.BLANK: "Left blank",
    Place.AWAY: "Absent or excused",
    Place.MISSING: "Not handed in",
}
JUDGED = (Place.RIGHT, Place.FOLLOWS, Place.MISTAKEN, Place.UNKNOWN)
"""Found right or wrong. These are the denominator of every rate."""


class Mistake(NamedTuple):
    error_type: ErrorType
    misconception: str
    is_likely: bool


@dataclass(frozen=True, eq=False)
class Finding:
    """Solutions that were found alike share one, which makes them quick to count."""

    place: Place
    mistakes: tuple[Mistake, ...] = ()
    is_draft: bool = False
    is_mended: bool = False


MISSING, LEFT_OUT = Finding(Place.MISSING), Finding(Place.DRAFT)


class AssignedWork(NamedTuple):
    """One student and one problem of one assignment. `pk` is the submission's, if there is one."""

    pk: int | None
    assignment: int
    student: int
    problem: int
    finding: Finding


_DECIDED = Q(decision__status__gt="")
_REFERRED = Q(result__referral__status__gt="", decision=None)


def standing(column: str) -> Case:
    return Case(
        When(_DECIDED, then=F(f"decision__{column}")),
        When(_REFERRED, then=F(f"result__referral__{column}")),
        default=F(f"result__{column}"),
    )


def works_in(submissions: QuerySet[Submission]) -> Iterator[AssignedWork]:
    source = Case(
        When(_DECIDED, then=Value("decided")),
        When(~Q(presence=Submission.Presence.ANSWERED), then=F("presence")),
        When(Q(job__is_recheck=False) | Q(result=None), then=Value("pending")),
        When(_REFERRED, then=F("result__referral__basis")),
        default=F("result__basis"),
    )
    columns = ("status", "follow_through", "error_type", "misconception", "later_mistakes")
    rows = submissions.values_list(
        "pk", "assignment", "student", "problem", source, *map(standing, columns)
    )
    return (AssignedWork._make((*row[:4], _finding(*row[4:]))) for row in rows)


@lru_cache(maxsize=4096)
def _finding(
    source: str, status: str, follows: bool, error_type: str, misconception: str, later: str
) -> Finding:
    """`source` is the basis of a result, or else says why no result stands."""
    unjudged = {
        "pending": Place.PENDING,
        "blank": Place.BLANK,
        "absent": Place.AWAY,
        "excused": Place.AWAY,
    }
    if source in unjudged:
        return Finding(unjudged[source])
    if status in (Status.UNSURE, Status.REFUSED):
        return Finding(Place.UNSURE)
    is_draft = source != "decided"
    if follows or status == Status.CORRECT:
        return Finding(Place.FOLLOWS if follows else Place.RIGHT, is_draft=is_draft)
    found = [[source, error_type, misconception], *(x.split(",", 2) for x in later.splitlines())]
    mistakes = tuple(
        Mistake(ErrorType(kind or ErrorType.OTHER), name, is_draft and basis == Basis.LIKELY)
        for basis, kind, name in found
        if kind or name
    )
    place = Place.MISTAKEN if mistakes else Place.UNKNOWN
    return Finding(place, mistakes, is_draft, status == Status.CORRECTED)
