"""What a mark says about a solution, and what happens where the verdict says otherwise."""

from decimal import Decimal
from enum import StrEnum

from tutor.assignments.models import Problem
from tutor.review.amending import RIGHT, UNKNOWN


class Meant(StrEnum):
    """The teacher's answer to a clash."""

    MARK = "mark"
    VERDICT = "verdict"
    BOTH = "both"


def finding_for(marks: Decimal, problem: Problem) -> str:
    """What a mark alone says."""
    return RIGHT if marks == problem.total else UNKNOWN


def clashes(marks: Decimal | None, problem: Problem, *, is_right: bool) -> bool:
    """Right work can lose a mark or two, for its layout. It seldom loses them all."""
    return bool(problem.total) and marks == (0 if is_right else problem.total)
