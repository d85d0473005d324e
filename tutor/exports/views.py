"""Handing back. The PDF and Excel libraries load on first use, as they add a third to a start."""

from collections.abc import Callable, Sequence
from io import BytesIO

from django.http import FileResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.text import slugify

from tutor.access import own_assignment
from tutor.assignments.models import Assignment
from tutor.exports import moodle, spreadsheets, tables
from tutor.exports.feedback import Feedback, Level, feedback_for, with_practice
from tutor.exports.forms import HandBackForm
from tutor.intake.files.uploads import received
from tutor.intake.troubles import UnreadableError
from tutor.marking.markbook import markbook_for
from tutor.pages import TeacherRequest, bound
from tutor.stacks.overview import Overview

Maker = Callable[[Assignment, Sequence[Feedback], HandBackForm], bytes]


def _marked(feedback: Sequence[Feedback]) -> list[Feedback]:
    if not (marked := [each for each in feedback if each.has_marks]):
        raise UnreadableError(
            "Nothing has been marked yet. Review the work, or include the drafts."
        )
    return marked


def _to_print(feedback: Sequence[Feedback], form: HandBackForm) -> list[Feedback]:
    if not (form.cleaned_data["with_practice"] or form.data.get("as") == "answers"):
        return _marked(feedback)
    has_room = form.cleaned_data["layout"] == "pages"
    return [with_practice(each, has_room=has_room) for each in _marked(feedback)]


def _totalled(feedback: Sequence[Feedback]) -> list[Feedback]:
    if not (totalled := [each for each in feedback if each.total]):
        raise UnreadableError(
            "No student has a total yet, so the file would have no marks. "
            "Review the work, or include the drafts."
        )
    return totalled


def _gradebook(assignment: Assignment, feedback: Sequence[Feedback], form: HandBackForm) -> bytes:
    totalled = _totalled(feedback)
    unknown = [each.student for each in totalled if not each.student.canvas_id]
    advice = "Export the gradebook from Canvas, and import it as this class's roster."
    if len(unknown) == len(totalled):
        raise UnreadableError(f"Stepmend has no Canvas ID for any of these students. {advice}")
    if unknown and not form.cleaned_data["skips_unknown"]:
        names = ", ".join(map(str, unknown))
        raise UnreadableError(
            f"Stepmend has no Canvas ID for {names}. {advice} Or leave them out, under For Canvas."
        )
    known = [each for each in totalled if each.student.canvas_id]
    return spreadsheets.as_csv(tables.canvas_rows(assignment, known), "utf-8")


def _worksheet(_: Assignment, feedback: Sequence[Feedback], form: HandBackForm) -> bytes:
    if not (file := form.cleaned_data["worksheet"]):
        raise UnreadableError("Choose the worksheet that you downloaded from Moodle.")
    _totalled(feedback)
    sheet = moodle.filled_in(received([(file.name, file)])[0], feedback)
    if sheet.missing and not form.cleaned_data["skips_missing"]:
        names = ", ".join(map(str, sheet.missing))
        raise UnreadableError(f"The worksheet has no row that is certainly for {names}.")
    return spreadsheets.as_csv(sheet.rows)


def _sheets(assignment: Assignment, feedback: Sequence[Feedback], form: HandBackForm) -> bytes:
    from tutor.exports.pdf import sheets

    as_slips = form.cleaned_data["layout"] == "slips"
    return sheets(str(assignment), _to_print(feedback, form), as_slips=as_slips)


def _a_file_each(assignment: Assignment, feedback: Sequence[Feedback], form: HandBackForm) -> bytes:
    from tutor.exports.pdf import a_file_each

    return a_file_each(str(assignment), _to_print(feedback, form))


def _workbook(_: Assignment, feedback: Sequence[Feedback], __: HandBackForm) -> bytes:
    from tutor.exports.workbook import as_workbook

    return as_workbook(tables.marks_rows(feedback))


FILES: dict[str, Maker] = {
    "feedback.pdf": _sheets,
    "feedback.zip": _a_file_each,
    "marks.csv": lambda _, feedback, __: spreadsheets.as_csv(tables.marks_rows(feedback)),
    "marks.xlsx": _workbook,
    "canvas.csv": _gradebook,
    "moodle.csv": _worksheet,
}


def hand_back(request: TeacherRequest, pk: int) -> HttpResponseBase:
    assignment = own_assignment(request, pk)
    form, kind = bound(HandBackForm, request), request.POST.get("as", "")
    if form.is_valid():
        level, with_drafts = form.cleaned_data["level"], form.cleaned_data["with_drafts"]
        feedback = feedback_for(assignment, level, with_drafts=with_drafts)
        try:
            if kind not in FILES:
                context = {
                    "assignment": assignment,
                    "feedback": _to_print(feedback, form),
                    **form.cleaned_data,
                }
                page = "answers" if kind == "answers" else "sheets"
                return render(request, f"exports/{page}.html", context)
            title = slugify(f"{assignment.school_class} {assignment}", allow_unicode=True)[:100]
            content = BytesIO(FILES[kind](assignment, feedback, form))
            return FileResponse(content, as_attachment=True, filename=f"{title}-{kind}")
        except UnreadableError as error:
            form.add_error(None, str(error))
    context = {
        "assignment": assignment,
        "form": form,
        "markbook": markbook_for(assignment),
        "feedback": feedback_for(assignment, Level.POINT, with_drafts=False),
        "unconfirmed": assignment.scans.filter(confirmed_at=None, problem=None).count(),
        "paper": Overview(assignment),
        "unprintable": _unprintable(assignment),
    }
    return render(request, "exports/hand_back.html", context)


def _unprintable(assignment: Assignment) -> list[str]:
    """The characters that a PDF would have to spell out."""
    from tutor.exports.lettering import lacking

    feedback = feedback_for(assignment, Level.MENDED, with_drafts=True)
    texts = [
        text
        for each in feedback
        for part in each.parts
        for text in (
            str(each.student),
            part.problem.statement,
            part.text,
            *(x.text for x in part.steps),
        )
    ]
    return lacking("".join([str(assignment), *texts]))
