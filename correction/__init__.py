"""Find the first wrong step of a worked solution, and mend it in the student's own words.

>>> result = correct(Problem("Solve 3(x - 2) = 12"), ["3x - 2 = 12", "3x = 14", "so x = 14/3"])
>>> [line.text for line in result.correction]
['3x - 6 = 12', '3x = 18', 'so x = 6']

The names in `__all__` are the library's public surface. Everything else may change.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from correction.algebra.bounds import OutOfTimeError, time_limit
from correction.checking.pen import slips_of_the_pen
from correction.checking.solution import check
from correction.derivation.task import FORMS
from correction.evidence.gathering import guides_for, with_key
from correction.limits import SECONDS, SOLUTION_CHARACTERS, refusal
from correction.parts import inheritance
from correction.problem import EarlierPart, Problem
from correction.reading.answers import suggest_form
from correction.reading.steps import split_steps
from correction.report import miswritten, report, unchecked
from correction.result import (
    Basis,
    Change,
    CorrectedLine,
    ErrorType,
    Result,
    Status,
    StepResult,
    Verdict,
)
from correction.review import review
from correction.rules.names import MISCONCEPTIONS
from correction.search.draft import Review
from correction.typesetting import Piece, typeset

__all__ = [
    "FORMS",
    "MISCONCEPTIONS",
    "SOLUTION_CHARACTERS",
    "VERSION",
    "Basis",
    "Change",
    "CorrectedLine",
    "EarlierPart",
    "ErrorType",
    "Piece",
    "Problem",
    "Result",
    "Status",
    "StepResult",
    "Verdict",
    "correct",
    "refusal",
    "split_steps",
    "suggest_form",
    "typeset",
]  # fmt: skip

VERSION = "0.1.0"


def correct(
    problem: Problem,
    steps: Sequence[str],
    *,
    earlier: Sequence[EarlierPart] = (),
    classmates: Iterable[Sequence[str]] = (),
) -> Result:
    """Check a solution and, if it needs it, mend it. The same input gives the same result.

    `classmates` are other solutions to the same problem. Those that are right serve as evidence.
    """
    if message := refusal(problem, steps):
        return Result(status=Status.REFUSED, message=message)
    try:
        with time_limit(SECONDS):
            problem = with_key(problem)
            inherited = inheritance(problem, earlier)
            checked = check(problem, steps, inherited.facts)
            if slips := slips_of_the_pen(problem, checked):
                return miswritten(checked, slips)
        found, guides = Review(checked), []
        with suppress(OutOfTimeError), time_limit(SECONDS):
            guides = guides_for(checked, problem, classmates)
        with suppress(OutOfTimeError), time_limit(SECONDS):
            found = review(checked, inherited.updates, guides)
        with time_limit(SECONDS):
            return report(found)
    except OutOfTimeError:
        return unchecked(steps, "Checking this solution took too long.")
