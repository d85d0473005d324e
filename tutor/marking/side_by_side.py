"""A student's steps, lined up with the lines of their correction."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from correction import Basis, Change, ErrorType, Verdict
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
    kind: Verdict | Change | Literal["dropped"] | None = None
    mark: str = ""
    word: str = ""
    marked: Sequence[tuple[int, int]] = ()
    note: str | None = None
    is_likely: bool = False
    reading: str | None = None
    grounds: str | None = None


LEFT_OUT = Line("", "dropped", "−", "Left out")


@dataclass(frozen=True)
class Pair:
    """A line with no step was added. There are no lines where nothing was mended."""

    number: int | None
    step: Line | None
    line: Line | None


@dataclass(frozen=True)
class SideBySide:
    pairs: list[Pair]
    remarks: list[str]
    """What went wrong, or why nothing could be said."""
    hint: str | None
    another_way: Sequence[str]
    """A right solution that is not the student's."""
    is_models_own: bool = False

    @property
    def is_mended(self) -> bool:
        return any(pair.line for pair in self.pairs)

    @property
    def has_carried_steps(self) -> bool:
        return any(pair.step and pair.step.kind is Verdict.CARRIED for pair in self.pairs)

    @property
    def has_likely_steps(self) -> bool:
        return any(pair.step and pair.step.is_likely for pair in self.pairs)

    def reworded(self, change: Callable[[str], str]) -> "SideBySide":
        def changed(line: Line | None) -> Line | None:
            return line and replace(line, text=change(line.text), note=change(line.note or ""))

        pairs = [Pair(each.number, changed(each.step), changed(each.line)) for each in self.pairs]
        remarks, other = (list(map(change, x)) for x in (self.remarks, self.another_way))
        return replace(self, pairs=pairs, remarks=remarks, another_way=other)


def side_by_side(submission: Submission, *, for_students: bool = False) -> SideBySide:
    """Students are shown a model's own correction only once the teacher has approved it."""
    output = _output(submission)
    if for_students and output.get("is_models_own"):
        withheld: dict[str, Any] = {"correction": [], "another_way": [], "explanation": None}
        output |= {"is_models_own": False} | ({} if submission.ruling else withheld)
    is_mended = outcome_of(submission).standing in (Standing.CORRECTED, Standing.FOLLOWS)
    return lined_up(submission.steps, output, is_mended=is_mended)


def lined_up(written: Sequence[str], output: dict[str, Any], *, is_mended: bool) -> SideBySide:
    remarks = [text for text in (output.get("explanation"), output.get("message")) if text]
    judged = output.get("steps") or [None] * len(written)
    steps = [_step(text, each, remarks) for text, each in zip(written, judged, strict=True)]
    if output.get("error_type") == ErrorType.INCOMPLETE and steps:
        steps[-1] = replace(steps[-1], note=steps[-1].note or "The solution stops here.")
    pairs = _pairs(steps, output.get("correction", []) if is_mended else [])
    other, is_models_own = output.get("another_way", ()), output.get("is_models_own", False)
    return SideBySide(pairs, remarks, output.get("hint"), other, is_models_own)


def _output(submission: Submission) -> dict[str, Any]:
    output, result = submission.output, submission.current_result
    # A remark about the key is shown beside the key, not as part of the student's mistake.
    is_about_key = result is not None and output.get("message") == result.key_remark
    return {**output, "message": None} if is_about_key else output


def _step(text: str, judged: dict[str, Any] | None, said: list[str]) -> Line:
    if judged is None:
        return Line(text)
    verdict = Verdict(judged["verdict"])
    mark, word = _VERDICTS[verdict]
    if is_likely := judged.get("basis") == Basis.LIKELY:
        word = f"Likely {word.lower()}"
    note = None if judged.get("reason") in said else judged.get("reason")
    reasons = judged.get("reading"), judged.get("grounds")
    return Line(text, verdict, mark, word, _spans(judged), note, is_likely, *reasons)


def _pairs(steps: list[Line], correction: list[dict[str, Any]]) -> list[Pair]:
    """Both columns keep their order. Steps that were left out come before what replaces them."""
    pairs: list[Pair] = []
    added: list[Pair] = []
    shown = 0

    def left_out(until: int) -> list[Pair]:
        line = LEFT_OUT if correction else None
        return [Pair(i + 1, steps[i], line) for i in range(shown, until)]

    for corrected in correction:
        change, source = Change(corrected["change"]), corrected["source"]
        line = Line(corrected["text"], change, *_CHANGES[change], _spans(corrected))
        if source is None or source < shown:
            added.append(Pair(None, None, line))
        else:
            pairs += [*left_out(source), *added, Pair(source + 1, steps[source], line)]
            added, shown = [], source + 1
    return [*pairs, *left_out(len(steps)), *added]


def _spans(line: dict[str, Any]) -> list[tuple[int, int]]:
    return [(start, end) for start, end in line.get("marked", ())]
