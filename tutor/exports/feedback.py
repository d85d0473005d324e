"""What each student is told. Every export starts here, so none can let a draft out by mistake."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.db.models import TextChoices

from correction import ErrorType, Verdict
from tutor.assignments.models import Assignment, Problem
from tutor.classes.models import Student
from tutor.marking.markbook import Cell, markbook_for
from tutor.marking.outcomes import Standing
from tutor.marking.side_by_side import Line, side_by_side
from tutor.review.marks import Mark, mark_for

NOT_MARKED = "Not marked yet."
HINTS = {
    ErrorType.COMPUTATIONAL: "Your method is fine. Do the calculation again, and watch the signs.",
    ErrorType.FORMULA_MISUSE: "Which rule did you use? Look it up, or test it with small numbers.",
    ErrorType.LOGICAL: "Say in words what this step finds. Is that what the problem needs?",
    ErrorType.BOUNDING: "Can this bound really be reached? Try a value at the edge.",
    ErrorType.MISREAD: "Compare your numbers, and what you found, with the problem's wording.",
    ErrorType.UNITS: "Write the unit beside every number. Do they match?",
    ErrorType.FORM: "In what form does the problem ask for the answer?",
    ErrorType.INCOMPLETE: "Read the problem again. What is still to be found?",
}
"""For a mistake with no hint of its own. Like those, they are the same whatever the answer."""
ANY_HINT = "Check each step against the problem, and test your answer in it."


class Level(TextChoices):
    POINT = "point", "Point to the line"
    HINT = "hint", "Add a hint"
    MENDED = "mended", "Show the mended solution"


@dataclass(frozen=True)
class Part:
    problem: Problem
    verdict: str
    mark: Mark | None = None
    is_withheld: bool = False
    work: Sequence[tuple[str, bool]] = ()
    """Each of the student's steps, and whether to point to it."""
    notes: Sequence[str] = ()
    mended: Sequence[Line] = ()
    mended_title: str = ""
    comment: str = ""

    @property
    def text(self) -> str:
        """All of it, for a spreadsheet's cell."""
        pointed = [f"Step {n}: {text}" for n, (text, wrong) in enumerate(self.work, 1) if wrong]
        mended = [f"{self.mended_title}:", *(line.text for line in self.mended)] * bool(self.mended)
        return "\n".join(filter(None, (self.verdict, *pointed, *self.notes, *mended, self.comment)))


@dataclass(frozen=True)
class Feedback:
    student: Student
    parts: list[Part]

    @property
    def has_marks(self) -> bool:
        return any(part.mark for part in self.parts)

    @property
    def total(self) -> Mark | None:
        """None while any part is withheld, since part of a total would pass for the whole."""
        is_whole = self.has_marks and not any(part.is_withheld for part in self.parts)
        marks = (part.mark.value for part in self.parts if part.mark)
        return Mark(sum(marks, Decimal(0))) if is_whole else None

    @property
    def out_of(self) -> int:
        return sum(part.problem.total for part in self.parts)

    @property
    def text(self) -> str:
        marked = (part for part in self.parts if self.has_marks)
        return "\n\n".join(f"Problem {part.problem}: {part.text}" for part in marked)


def feedback_for(assignment: Assignment, level: Level, *, with_drafts: bool) -> list[Feedback]:
    markbook = markbook_for(assignment, in_full=True)
    marked = [n for n, problem in enumerate(markbook.problems) if not problem.is_unmarked]
    return [
        Feedback(
            row.student,
            [_part(markbook.problems[n], row.cells[n], level, with_drafts) for n in marked],
        )
        for row in markbook.rows
    ]


def _part(problem: Problem, cell: Cell, level: Level, with_drafts: bool) -> Part:
    submission, outcome = cell.submission, cell.outcome
    if submission is None or outcome.standing in (Standing.ABSENT, Standing.EXCUSED):
        return Part(problem, f"{outcome.label}.")
    mark = mark_for(submission)
    if mark is None or (cell.is_draft and not with_drafts):
        return Part(problem, NOT_MARKED, is_withheld=True)
    comment = submission.decision.comment if hasattr(submission, "decision") else ""
    if not outcome.is_mistake:
        verdict = {
            Standing.BLANK: "No answer.",
            Standing.FOLLOWS: "The method is right, but it uses an earlier wrong answer.",
        }.get(outcome.standing, "Right.")
        is_bare = problem.needs_working and not submission.output.get("has_working", True)
        return Part(
            problem,
            verdict,
            mark,
            notes=["Show your working."] * (is_bare and not submission.scan_id),
            comment=comment,
        )

    marking, output = side_by_side(submission), submission.output
    work = [(p.step.text, p.step.kind is Verdict.WRONG) for p in marking.pairs if p.step]
    verdict = "Look again at the marked step." if any(x for _, x in work) else "Look at this again."
    if outcome.error_type is ErrorType.INCOMPLETE:
        verdict = "You have not finished."
    hint = marking.hint or HINTS.get(outcome.error_type or ErrorType.OTHER, ANY_HINT)
    if level is not Level.MENDED:
        notes = [f"Hint: {hint}"] * (level is Level.HINT)
        return Part(problem, verdict, mark, work=work, notes=notes, comment=comment)
    mended, title = [p.line for p in marking.pairs if p.line and p.line.text], "Mended"
    if not mended:
        other = marking.another_way or problem.reference.splitlines()
        mended, title = [Line(text) for text in other if text.strip()], "One way to do it"
    # The engine's explanations can speak of classmates and of evidence, which is for the teacher.
    is_for_student = output.get("explanation") and title == "Mended"
    notes = [output["explanation"] if is_for_student else f"Hint: {hint}"]
    return Part(problem, verdict, mark, False, work, notes, mended, title, comment)
