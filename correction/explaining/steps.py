"""The verdict on each step, and why."""

from __future__ import annotations

from correction.checking.answers.outcome import Arrival
from correction.checking.derivation import Diagnosis, Fact
from correction.checking.proof import is_certain, is_proved_right
from correction.checking.solution import Checked
from correction.checking.support import borne_out
from correction.explaining.highlights import changed
from correction.reading.task import Reach
from correction.records.result import Basis, CorrectedLine, Span, StepResult, Verdict

PROSE = "It has no calculation to check."
NOT_NEEDED = "The corrected solution does without it."
UNREAD = "Some of its mathematics could not be read."
SET_UP_UNKNOWN = (
    "Its arithmetic is right, but whether it is the right calculation could not be checked."
)


def step_results(
    checked: Checked, diagnoses: dict[int, Diagnosis], lines: tuple[CorrectedLine, ...]
) -> tuple[StepResult, ...]:
    sound = [checked.derivation.facts[n] for n in borne_out(checked)]
    unexplained = checked.outcome.arrival is Arrival.MISSED and not (diagnoses or lines)
    return tuple(
        _step(checked, n, diagnoses.get(n), lines, sound, unexplained=unexplained)
        for n in range(len(checked.derivation.lines))
    )


def _step(
    checked: Checked,
    step: int,
    diagnosis: Diagnosis | None,
    lines: tuple[CorrectedLine, ...],
    sound: list[Fact],
    *,
    unexplained: bool,
) -> StepResult:
    derivation = checked.derivation
    line, facts = derivation.lines[step], derivation.facts_of(step)
    rewritten = next((new for new in lines if new.source == step), None)
    marked: tuple[Span, ...] = changed(line.text, rewritten.text)[0] if rewritten else ()
    if diagnosis:
        wrong = next((fact for fact in facts if fact.finding.verdict is Verdict.WRONG), None)
        return StepResult(
            verdict=Verdict.WRONG,
            basis=Basis.PROVED if wrong and is_certain(checked, wrong) else Basis.LIKELY,
            reason=diagnosis.explanation,
            error_type=diagnosis.error_type,
            misconception=diagnosis.misconception,
            marked=marked or (wrong.claim.span if wrong else (0, len(line.text)),),
        )
    carried = any(fact.tainted for fact in facts)
    if marked or (carried and not rewritten):
        return StepResult(
            verdict=Verdict.CARRIED, basis=Basis.PROVED if carried else Basis.LIKELY, marked=marked
        )
    if lines and not rewritten:
        return StepResult(verdict=Verdict.UNCHECKED, reason=NOT_NEEDED)
    if line.unread:
        return StepResult(verdict=Verdict.UNCHECKED, reason=UNREAD)
    statements = [fact for fact in facts if not fact.is_mention]
    doubts = [fact for fact in statements if fact.finding.verdict is Verdict.UNCHECKED]
    if doubts or all(fact.finding.verdict is Verdict.UNCHECKED for fact in facts):
        reason = (doubts or facts)[0].finding.reason if facts else PROSE
        return StepResult(verdict=Verdict.UNCHECKED, reason=reason)
    in_reach = derivation.task.reach is Reach.CLEARED
    vouched_for = derivation.task.is_formal or (checked.is_sound and is_proved_right(checked))
    if in_reach and vouched_for and all(fact in sound for fact in statements):
        return StepResult(verdict=Verdict.RIGHT, basis=Basis.PROVED)
    if unexplained and not all(fact in sound for fact in statements):
        return StepResult(verdict=Verdict.UNCHECKED, reason=SET_UP_UNKNOWN)
    return StepResult(verdict=Verdict.RIGHT, basis=Basis.LIKELY)
