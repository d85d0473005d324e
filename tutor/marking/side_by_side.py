"""A student's steps, lined up with the lines of their correction."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from correction.result import Basis, Change, Span, Verdict
from tutor.marking.models import Submission
from tutor.marking.outcomes import Standing, outcome_of

_VERDICTS = {
    Verdict.RIGHT: ("✓", "Right"),
    Verdict.WRONG: ("✗", "Wrong"),
    Verdict.CARRIED: ("↳", "Carried"),
    Verdict.UNCHECKED: ("?", "Not checked"),
}
_CHANGES = {
    Change.KEPT: ("=", "Kept"),
    Change.FIXED: ("✎", "Fixed"),
    Change.RECOMPUTED: ("↻", "Reworked"),
    Change.ADDED: ("+", "Added"),
}


@dataclass(frozen=True)
class Line:
    text: str
    kind: Verdict | Change | None = None
    mark: str = ""
    word: str = ""
    marked: Sequence[Span] = ()
    note: str | None = None


@dataclass(frozen=True)
class Pair:
    """A step with no line was dropped, and a line with no step was added."""

    number: int | None
    step: Line | None
    line: Line | None


@dataclass(frozen=True)
class SideBySide:
    pairs: list[Pair]
    remarks: list[str]
    """What went wrong, or why nothing could be said."""
    is_likely: bool = False

    @property
    def is_mended(self) -> bool:
        return any(pair.line for pair in self.pairs)

    @property
    def has_carried_steps(self) -> bool:
        return any(pair.step and pair.step.kind is Verdict.CARRIED for pair in self.pairs)


def side_by_side(submission: Submission) -> SideBySide:
    output = _output(submission)
    remarks = [text for text in (output.get("explanation"), output.get("message")) if text]
    judged = output.get("steps") or [None] * len(submission.steps)
    steps = [
        _step(text, each, remarks) for text, each in zip(submission.steps, judged, strict=True)
    ]
    is_mended = outcome_of(submission).standing is Standing.CORRECTED
    pairs = _pairs(steps, output["correction"] if is_mended else [])
    return SideBySide(pairs, remarks, is_likely=output.get("basis") == Basis.LIKELY)


def _output(submission: Submission) -> dict[str, Any]:
    """The engine's output, or the teacher's decision in the same shape."""
    if hasattr(submission, "decision"):
        decision = submission.decision
        wrong = {"verdict": Verdict.WRONG}
        steps = [wrong if i == decision.first_wrong else None for i in range(len(submission.steps))]
        return {"explanation": decision.comment, "steps": steps, "correction": decision.correction}
    if hasattr(submission, "result") and not hasattr(submission, "job"):
        return dict(submission.result.output)
    return {}


def _step(text: str, judged: dict[str, Any] | None, said: list[str]) -> Line:
    if judged is None:
        return Line(text)
    verdict = Verdict(judged["verdict"])
    mark, word = _VERDICTS[verdict]
    if verdict is Verdict.WRONG and judged.get("basis") == Basis.LIKELY:
        word = "Likely wrong"
    reason = judged.get("reason")
    return Line(text, verdict, mark, word, _spans(judged), None if reason in said else reason)


def _pairs(steps: list[Line], correction: list[dict[str, Any]]) -> list[Pair]:
    pairs: list[Pair] = []
    shown = 0
    for corrected in correction:
        change, source = Change(corrected["change"]), corrected["source"]
        line = Line(corrected["text"], change, *_CHANGES[change], _spans(corrected))
        if source is None or source < shown:
            pairs.append(Pair(None, None, line))
            continue
        pairs += [Pair(i + 1, steps[i], None) for i in range(shown, source)]
        pairs.append(Pair(source + 1, steps[source], line))
        shown = source + 1
    return pairs + [Pair(i + 1, steps[i], None) for i in range(shown, len(steps))]


def _spans(line: dict[str, Any]) -> list[Span]:
    return [(start, end) for start, end in line.get("marked", ())]
