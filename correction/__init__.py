"""Find the first wrong step of a worked solution, and mend it in the student's own words.

>>> result = correct(Problem("Solve 3(x - 2) = 12"), ["3x - 2 = 12", "3x = 14", "so x = 14/3"])
>>> [line.text for line in result.correction]
['3x - 6 = 12', '3x = 18', 'so x = 6']

The names in `__all__` are the library's public surface. Everything else may change.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from correction.assisted import assisted, is_open
from correction.assisted.referral import Referral
from correction.awarding import unmarked, with_marks
from correction.awarding.drafting import draft_scheme
from correction.awarding.points import MarkPoint, mark_points
from correction.brief import check
from correction.brief.lost_powers import restored, unproved
from correction.domains import DOMAINS
from correction.evidence.gathering import guides_for
from correction.explaining.doubts import unproved_as_a_transcript, unproved_if_meant_otherwise
from correction.explaining.highlights import as_correction
from correction.explaining.report import report, stopped
from correction.explaining.typesetting import (
    Legibility,
    Piece,
    ReadBack,
    legibility,
    read_back,
    typeset,
)
from correction.llm.assistant import Assistant, connect
from correction.llm.protocol import ModelError
from correction.reading.forms import suggest_form
from correction.reading.steps import split_steps
from correction.records.budget import OutOfWorkError, StoppedError, budget
from correction.records.forms import FORMS
from correction.records.limits import SOLUTION_CHARACTERS, SOLUTION_STEPS, refusal
from correction.records.problem import EarlierPart, Problem
from correction.records.result import (
    Basis,
    Change,
    CorrectedLine,
    ErrorType,
    ModelUse,
    Result,
    Status,
    StepResult,
    Verdict,
)
from correction.rules.catalogue import MISCONCEPTION_HINTS, MISCONCEPTIONS
from correction.search.draft import Review
from correction.search.parts import inheritance
from correction.search.review import review
from correction.setting.appraising import Appraisal, Coverage, appraise
from correction.setting.solving import DraftSolution, draft_solution
from correction.setting.topics import TOPICS, suggest_topic
from correction.variants import practice

__all__ = [
    "FORMS",
    "MISCONCEPTIONS",
    "MISCONCEPTION_HINTS",
    "SOLUTION_CHARACTERS",
    "SOLUTION_STEPS",
    "TOPICS",
    "VERSION",
    "Appraisal",
    "Assistant",
    "Basis",
    "Change",
    "CorrectedLine",
    "Coverage",
    "DraftSolution",
    "EarlierPart",
    "ErrorType",
    "Legibility",
    "MarkPoint",
    "ModelError",
    "ModelUse",
    "Piece",
    "Problem",
    "ReadBack",
    "Result",
    "Status",
    "StepResult",
    "Verdict",
    "appraise",
    "as_correction",
    "connect",
    "correct",
    "draft_scheme",
    "draft_solution",
    "legibility",
    "mark_points",
    "practice",
    "read_back",
    "refusal",
    "split_steps",
    "suggest_form",
    "suggest_topic",
    "typeset",
]  # fmt: skip

VERSION = "0.4.1"
"""It changes whenever the same input can give another result."""

for _domain in DOMAINS:
    _domain.register()


def correct(
    problem: Problem,
    steps: Sequence[str],
    *,
    earlier: Sequence[EarlierPart] = (),
    classmates: Iterable[Sequence[str]] = (),
    model: Assistant | None = None,
    powers_lost: bool = False,
    is_confirmed: bool = False,
    is_transcript: bool = False,
) -> Result:
    """Check a solution and, if it needs it, mend it.

    `classmates` are other solutions to the same problem. Those that are right serve as evidence.
    A `model`, from `connect`, is asked only about what is not proved. Without one,
    the same input gives the same result. `powers_lost` says that 3² may have arrived as 32.
    `is_confirmed` says that the student saw `read_back`, so no other reading is marked.
    `is_transcript` says that a model read the steps from a picture, so nothing is proved.
    """
    if message := refusal(problem, steps):
        return Result(status=Status.REFUSED, message=message)
    if powers_lost:
        read = steps
        try:
            with suppress(OutOfWorkError), budget():
                problem, read = restored(problem, steps)
        except StoppedError as error:
            return unmarked(problem, stopped(steps, error))
        found_so = correct(problem, read, earlier=earlier, classmates=classmates, model=model)
        result = unproved(found_so, steps, read)
    else:
        result = _corrected(problem, steps, earlier, classmates, model, is_confirmed)
    return unproved_as_a_transcript(result) if is_transcript else result


def _corrected(
    problem: Problem,
    steps: Sequence[str],
    earlier: Sequence[EarlierPart],
    classmates: Iterable[Sequence[str]],
    model: Assistant | None,
    is_confirmed: bool,
) -> Result:
    try:
        with budget():
            inherited = inheritance(problem, earlier)
            checked = check(problem, steps, inherited.facts, is_confirmed=is_confirmed)
        found, guides = Review(checked), []
        with suppress(OutOfWorkError), budget():
            guides = guides_for(checked, problem, classmates)
        with suppress(OutOfWorkError), budget():
            found = review(checked, inherited.updates, guides)
        with budget():
            result = report(found)
            if is_confirmed and result.basis is Basis.PROVED and result.first_wrong is not None:
                result = unproved_if_meant_otherwise(result, check(problem, steps, inherited.facts))
        # The model is not shown earlier parts, so it would take a carried value for a mistake.
        if not inherited.facts and is_open(checked, result):
            referral = Referral(problem, checked, guides, found, result)
            result = assisted(referral, model) if model else replace(result, is_open=True)
        return with_marks(problem, checked, guides, result)
    except StoppedError as error:
        return unmarked(problem, stopped(steps, error))
