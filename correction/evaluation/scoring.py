"""What one output earns: the makings of ACC, CSRR and first-step F1."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from correction.brief import check
from correction.checking.answers.outcome import Arrival, Outcome
from correction.evaluation.cases import Case
from correction.expressions.writing import show
from correction.language.rewording import without_annotations
from correction.llm import prompts
from correction.llm.consultation import Consultation
from correction.llm.protocol import Message, Request
from correction.records.budget import StoppedError, budget
from correction.records.limits import refusal
from correction.records.problem import Problem

KEPT = (
    "A corrected solution:\n{}\n\nA step from the student's first attempt:\n{}\n\n"
    "Does the corrected solution still take this step, in any wording? Answer YES or NO."
)


@dataclass(frozen=True)
class Output:
    """What a method made of a solution."""

    is_wrong: bool
    first_wrong: int | None
    lines: tuple[str, ...]
    """Its correction, if it offers one."""
    is_unsure: bool = False


def marks(case: Case, output: Output, judge: Consultation | None = None) -> dict[str, float]:
    """Each figure that applies to this case. With no correction, ACC and CSRR are both 0."""
    if case.is_correct:
        return {"cleared": not (output.is_wrong or output.is_unsure)}
    found: dict[str, float] = {}
    if case.problem.answer:
        found["acc"] = reaches_key(case.problem, output.lines)
        stays = case.blamed and all(_holds(output.lines, case.steps[n]) for n in case.blamed)
        found["acc_mended"] = found["acc"] and not stays
    if case.blamed:
        found["step"] = output.is_wrong and output.first_wrong in case.blamed
    if sound := case.sound_steps:
        found["csrr"] = sum(_holds(output.lines, step) for step in sound) / len(sound)
        if judge:
            found["csrr_judged"] = _judged_kept(sound, output.lines, judge) / len(sound)
    return found


def reaches_key(problem: Problem, lines: Sequence[str]) -> bool:
    return bool(problem.answer) and _outcome(problem, lines).arrival is Arrival.REACHED


def misses_key(problem: Problem, lines: Sequence[str]) -> bool:
    return _outcome(problem, lines).is_wrong


def answer_of(problem: Problem, lines: Sequence[str]) -> str | None:
    answer = _outcome(replace(problem, answer=None), lines).answer
    return show(answer.core) if answer else None


def _outcome(problem: Problem, lines: Sequence[str]) -> Outcome:
    with suppress(StoppedError), budget():
        if lines and not refusal(problem, lines):
            return check(problem, lines).outcome
    return Outcome(Arrival.UNKNOWN)


def _holds(lines: Sequence[str], step: str) -> bool:
    """Word for word, but for spacing, the numbering of steps and a calculator's notes."""
    whole = f"|{'|'.join(map(_bare, lines))}|"
    pattern = r"\|?".join(map(re.escape, _bare(step)))
    return bool(re.search(rf"\|{pattern}\|", whole))


def _bare(text: str) -> str:
    return "".join(re.sub(r"^\W*Step \d+:", "", without_annotations(text)).split()).replace(
        "|", "¦"
    )


def _judged_kept(steps: Sequence[str], lines: Sequence[str], judge: Consultation) -> int:
    doubtful = [step for step in steps if not _holds(lines, step)]
    questions = (KEPT.format(prompts.quoted(lines), prompts.quoted([step])) for step in doubtful)
    replies = judge.ask([Request((Message("user", q),), 4) for q in questions]) if lines else []
    agreed = sum(bool(reply and re.match(r"\W*YES", reply.text.upper())) for reply in replies)
    return len(steps) - len(doubtful) + agreed
