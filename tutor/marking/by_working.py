"""A mark where there is no scheme, as examiners give it. Any valid method earns credit, a slip is
charged once, carried steps earn follow-through, and the last mark needs the right answer."""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from math import ceil
from typing import Any

from correction import ErrorType, Status, Verdict
from tutor.assignments.models import Problem

SLIPS = (ErrorType.COMPUTATIONAL, ErrorType.MISREAD, ErrorType.UNITS, ErrorType.FORM)
Output = Mapping[str, Any]


def by_working(
    problem: Problem, steps: Sequence[str], output: Output, total: int, on_paper: bool
) -> tuple[int, list[str]] | None:
    """The marks and their reasons. On paper, the working is in the picture, whatever was typed."""
    output = {**output, "has_working": on_paper or output.get("has_working", True)}
    status = output.get("status")
    if status == Status.CORRECT and problem.needs_working and not output["has_working"]:
        earned, reasons = min(1, total - 1), ["The answer is right, but working must be shown."]
    elif status == Status.CORRECT:
        earned, reasons = total, ["A valid method, and the right answer."]
    elif output.get("follow_through"):
        earned, reasons = _following_on(problem, output, total)
        reasons.insert(0, "The wrong value was charged in an earlier part.")
    elif status in (Status.CORRECTED, Status.FLAGGED):
        earned, reasons = _for_method(problem, steps, output, total)
        reasons.insert(0, "The last accuracy mark needs the right answer.")
    else:
        return None
    return max(earned, 0), reasons


def _following_on(problem: Problem, output: Output, total: int) -> tuple[int, list[str]]:
    """One with a mistake of its own does not follow on, and is marked like any other."""
    if output["has_working"]:
        return total, ["This part's own working is sound."]
    earned = min(1, total - problem.needs_working)
    return earned, ["The answer follows from it, but there is no working to give credit for."]


def _for_method(
    problem: Problem, steps: Sequence[str], output: Output, total: int
) -> tuple[int, list[str]]:
    available, given = total - 1, "".join(problem.statement.split())
    judged = [(text, step) for text, step in zip(steps, output["steps"], strict=False) if step]
    own = [step["verdict"] for text, step in judged if "".join(text.split()) not in given]
    own = [verdict for verdict in own if verdict != Verdict.UNCHECKED]
    right, carried = own.count(Verdict.RIGHT), own.count(Verdict.CARRIED)
    wrong = [step for _, step in judged if step["verdict"] == Verdict.WRONG]
    slips = sum(step.get("error_type") in SLIPS for step in wrong)
    if not output.get("has_working", True):
        return 0, ["There is no working to give credit for."]
    if output["error_type"] == ErrorType.INCOMPLETE:
        lines = max(len(output["correction"]), right + 1) if output["correction"] else 2 * right + 1
        return ceil(available * right / lines), ["The working is right as far as it goes."]
    if not wrong and output["error_type"] in SLIPS:
        return available, ["The method is sound."]
    follow = ["Later steps work soundly from it, and earn follow-through."] * bool(carried)
    if wrong and slips == len(wrong):
        count = (
            "One slip, which costs no more" if slips == 1 else f"{slips} slips, each charged once"
        )
        return available - (slips - 1), [f"The method is sound. {count}.", *follow]
    start = len(list(takewhile(lambda verdict: verdict == Verdict.RIGHT, own)))
    # With no repair, nothing shows that the later steps were on their way to the answer.
    sound = right + carried if output["status"] == Status.CORRECTED else start
    earned = min(available - max(len(wrong), 1), sound)
    if start and earned < 1 <= available:
        return 1, ["The method goes wrong, but a right start earns a mark."]
    if not sound:
        return 0, ["No step before the mistake could be given credit."]
    return earned, ["A wrong method costs a method mark too.", *follow * (earned > start)]
