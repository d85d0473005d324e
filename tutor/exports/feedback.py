"""What each student is told. Every export starts here, so none can let a draft out by mistake."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db.models import TextChoices

from correction import Change, ErrorType, Verdict
from tutor.assignments.models import Assignment, Problem
from tutor.classes.models import Student
from tutor.marking.earlier_marks import are_guessed
from tutor.marking.markbook import Cell, Row, markbook_for
from tutor.marking.marks import Mark
from tutor.marking.models import Submission
from tutor.marking.outcomes import Standing, outcome_of
from tutor.marking.points import Points, is_faultless
from tutor.marking.side_by_side import Line, Pair, side_by_side
from tutor.retries.exercises import exercise_for
from tutor.retries.models import Exercise
from tutor.stacks.models import Cutout

NOT_MARKED = "Not marked yet."
IN_DOUBT = "Your teacher is looking at this again."


class Level(TextChoices):
    POINT = "point", "Point to the line"
    HINT = "hint", "Add a hint"
    MENDED = "mended", "Show the mended solution"


@dataclass(frozen=True)
class Step:
    """One of the student's, beside its mended form. An added line has no number and no text."""

    number: int | None
    text: str
    is_pointed: bool
    marked: Sequence[tuple[int, int]] = ()
    mended: Line | None = None

    @property
    def change(self) -> str:
        return self.mended.word if self.mended and self.mended.kind is not Change.KEPT else ""


@dataclass(frozen=True)
class Part:
    problem: Problem
    verdict: str
    mark: Mark | None = None
    is_withheld: bool = False
    steps: Sequence[Step] = ()
    notes: Sequence[str] = ()
    another_way: Sequence[str] = ()
    comment: str = ""
    words_its_points: bool = False
    """A scheme's wording gives the answer away, so it comes only with the mended solution."""
    mistaken: Submission | None = None
    """The solution, if it has a mistake to put right."""
    handwriting: Cutout | None = None
    """Of a mistake on paper."""
    exercise: Exercise | None = None
    has_room: bool = False
    """For the student to correct it on the sheet."""

    @property
    def points(self) -> Points:
        """One that stands in for another is not lost, so it is shown only where it was earned."""
        points = self.mark.points if self.mark else ()
        return [each for each in points if each.earned or not each.is_instead]

    @property
    def lists_points(self) -> bool:
        """Otherwise they are only named, on one line."""
        return self.words_its_points and not is_faultless(self.points)

    @property
    def point_lines(self) -> list[str]:
        if self.lists_points:
            return [f"{each.word}: {each.text}" for each in self.points]
        if self.points and is_faultless(self.points):
            return ["You earned every point."]
        named = ", ".join(f"{each.label} {each.word.lower()}" for each in self.points)
        return [f"Marks: {named}."] * bool(named)

    @property
    def lines_to_correct_on(self) -> int:
        """As many as it took them from the wrong step on, and one more."""
        own = [step for step in self.steps if step.number]
        first = next((n for n, step in enumerate(own) if step.is_pointed), 0)
        return min(max(len(own) - first + 1, 3), 6) * self.has_room

    @property
    def is_mended(self) -> bool:
        return any(step.mended for step in self.steps)

    @property
    def text(self) -> str:
        """All of it, for a spreadsheet's cell."""
        pointed = [f"Step {step.number}: {step.text}" for step in self.steps if step.is_pointed]
        mended = ["Mended:", *(x.mended.text for x in self.steps if x.mended)] * self.is_mended
        other = ["One way to do it:", *self.another_way] * bool(self.another_way)
        said = (self.verdict, *pointed, *self.notes, *mended, *other)
        lines = (*said, *self.point_lines, self.comment)
        return "\n".join(filter(None, lines))


@dataclass(frozen=True)
class Feedback:
    student: Student
    parts: list[Part]
    total: Mark | None
    """None while any part is withheld, since part of a total would pass for the whole."""

    @property
    def has_marks(self) -> bool:
        return any(part.mark for part in self.parts)

    @property
    def out_of(self) -> int:
        return sum(part.problem.total for part in self.parts)

    @property
    def text(self) -> str:
        marked = (part for part in self.parts if self.has_marks)
        return "\n\n".join(f"Problem {part.problem}: {part.text}" for part in marked)


def feedback_for(assignment: Assignment, level: Level, *, with_drafts: bool) -> list[Feedback]:
    markbook = markbook_for(assignment)

    def feedback(row: Row) -> Feedback:
        parts = [
            part_for(problem, cell, level, with_drafts=with_drafts)
            for problem, cell in zip(markbook.problems, row.cells, strict=True)
            if not problem.is_unmarked
        ]
        is_whole = not any(_is_held_back(cell, with_drafts) for cell in row.cells)
        return Feedback(row.student, parts, row.total if is_whole else None)

    return list(map(feedback, markbook.rows))


def with_practice(feedback: Feedback, *, has_room: bool) -> Feedback:
    """For a sheet on which the student is to do something about each mistake."""
    parts = [
        replace(x, exercise=exercise_for(x.mistaken), has_room=has_room) if x.mistaken else x
        for x in feedback.parts
    ]
    return replace(feedback, parts=parts)


def _is_held_back(cell: Cell, with_drafts: bool) -> bool:
    return cell.is_draft and (cell.outcome.is_model_cleared or not with_drafts)


def part_for(problem: Problem, cell: Cell, level: Level, *, with_drafts: bool) -> Part:
    submission, mark = cell.submission, cell.mark
    if submission is None or not cell.is_for_marking:
        return Part(problem, f"{cell.outcome.label}.")
    if mark is None or _is_held_back(cell, with_drafts):
        return Part(problem, NOT_MARKED, is_withheld=True)
    if submission.ruling and are_guessed(submission.ruling, mark.points):
        mark = replace(mark, points=())
    comment = submission.decision.comment if hasattr(submission, "decision") else ""
    part = Part(problem, IN_DOUBT, mark, comment=comment, words_its_points=level is Level.MENDED)
    if submission.is_overtaken:  # The mark stands, but what explained it may now be false.
        return replace(part, mark=replace(mark, points=()))
    return with_verdict(part, submission, level)


def with_verdict(part: Part, submission: Submission, level: Level) -> Part:
    problem, outcome = part.problem, outcome_of(submission)
    if outcome.is_mistake:
        return _with_mistake(part, submission, outcome.error_type, level)
    verdict = {
        Standing.BLANK: "No answer.",
        Standing.FOLLOWS: "The method is right, but it uses an earlier wrong answer.",
    }.get(outcome.standing, "Right.")
    is_bare = problem.needs_working and not submission.output.get("has_working", True)
    notes = ["Show your working."] * (is_bare and not submission.scan_id)
    return replace(part, verdict=verdict, notes=notes)


def _with_mistake(part: Part, submission: Submission, kind: ErrorType | None, level: Level) -> Part:
    marking = side_by_side(submission, for_students=True)
    explanation = submission.output.get("explanation")
    is_mended = level is Level.MENDED and marking.is_mended
    steps = [_step(pair, is_mended) for pair in marking.pairs if pair.step or is_mended]
    cutout: Cutout | None = getattr(submission, "cutout", None)
    if cutout and len(submission.steps) == 1 and not is_mended:
        steps = []  # Only the answer was typed, and the mistake is somewhere in the picture.
    is_pointed = any(step.is_pointed for step in steps) or (cutout and cutout.pin)
    verdict = "Look again at the marked step." if is_pointed else "Look at this again."
    hint = f"Hint: {marking.hint or ErrorType(kind or ErrorType.OTHER).hint}"
    # Unless it is mended, an explanation can speak of classmates and of evidence: for the teacher.
    note = explanation if is_mended and explanation else hint
    worked = "" if part.problem.is_models_draft else part.problem.reference
    other = marking.another_way or worked.splitlines()
    return replace(
        part,
        verdict="You have not finished." if kind is ErrorType.INCOMPLETE else verdict,
        mistaken=submission,
        handwriting=cutout,
        steps=steps,
        notes=[note] * (level is not Level.POINT),
        another_way=[x for x in other if x.strip()] * (level is Level.MENDED and not is_mended),
    )


def _step(pair: Pair, is_mended: bool) -> Step:
    own = pair.step or Line("")
    step = Step(pair.number, own.text, own.kind is Verdict.WRONG)
    return replace(step, marked=own.marked, mended=pair.line) if is_mended else step
