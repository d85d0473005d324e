from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from io import BytesIO
from typing import Any

from django.http import FileResponse, Http404
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.text import slugify

from analytics.breakdown import Row
from analytics.filters import ALL, SCOPE, FilterForm, Filters
from analytics.findings import Place
from analytics.pages import compare, kinds, problems, reteach, solutions, students, trends
from analytics.practice import QuestionForm
from analytics.records import Records
from analytics.tables import Table
from analytics.tally import Tally
from tutor.access import own_class
from tutor.classes.models import classes_with_work_by
from tutor.exports.spreadsheets import as_csv
from tutor.marking.markbook import markbook_for
from tutor.pages import TeacherRequest, bound

TABS = {
    "dashboard": "Reteach",
    "dashboard-problems": "Problems",
    "dashboard-kinds": "Kinds of mistake",
    "dashboard-students": "Students",
    "dashboard-trends": "Trends",
    "dashboard-compare": "Compare",
}
STAGES = ("Spot the mistake", "The fix", "Now you try", "The answer")


def show_reteach(request: TeacherRequest, pk: int) -> HttpResponseBase:
    records = _records(request, pk)
    return _respond(request, "reteach", records, reteach.page(records))


def show_projector(request: TeacherRequest, pk: int) -> HttpResponseBase:
    records = _records(request, pk, "mistake", "type", "problem")
    stage = next((n for n in range(1, 5) if str(n) == request.GET.get("stage")), 1)
    context = reteach.projector(records) | {"stage": stage, "stages": STAGES}
    back = records.filters.url("dashboard")
    return render(request, "analytics/projector.html", context | {"back": back})


def edit_question(request: TeacherRequest, pk: int) -> HttpResponseBase:
    """A part of the Reteach page that comes later, since making a question takes a moment."""
    records = _records(request, pk, "mistake", "type", "problem")
    if not (lesson := reteach.projector(records).get("lesson")):
        return render(request, "analytics/question.html")
    ids = f"question-{lesson.example.submission.pk}-{slugify(lesson.mistake.name)}-%s"
    form = bound(QuestionForm, request, auto_id=ids)
    if "reset" in request.POST:
        lesson.practice.reset()
    elif form.is_valid():
        lesson.practice.replace(**form.cleaned_data)
    if not form.errors:
        question = lesson.practice.question
        shown = {"text": question.text, "answer": question.answer} if question else {}
        form = QuestionForm(initial=shown, auto_id=ids, label_suffix="")
    return render(request, "analytics/question.html", {"lesson": lesson, "form": form})


def show_starter(request: TeacherRequest, pk: int) -> HttpResponseBase:
    records = _records(request, pk)
    context = {"school_class": records.school_class, "back": records.filters.url("dashboard")}
    return render(request, "analytics/starter.html", reteach.starter(records) | context)


def show_problems(request: TeacherRequest, pk: int) -> HttpResponseBase:
    chosen = request.GET.get("assignment") or None
    one = {"assignment": None if chosen == ALL else chosen, "since": None, "until": None}
    records = _records(request, pk, **one)
    markbook = records.assignment and markbook_for(records.assignment)
    return _respond(request, "problems", records, problems.page(records) | {"markbook": markbook})


def show_kinds(request: TeacherRequest, pk: int) -> HttpResponseBase:
    records = _records(request, pk)
    return _respond(request, "kinds", records, kinds.page(records))


def show_students(request: TeacherRequest, pk: int) -> HttpResponseBase:
    records = _records(request, pk)
    return _respond(request, "students", records, students.page(records))


def show_student(request: TeacherRequest, pk: int) -> HttpResponseBase:
    records = _records(request, pk, "student", assignment=ALL, section=None)
    if "student" not in request.GET:
        return redirect(records.filters.url("dashboard-students"))
    student = records.filters.get("student")
    context = students.student_page(records) | {"student": student}
    context["other_classes"] = classes_with_work_by(student, request.user, records.school_class)
    return _respond(request, "student", records, context)


def show_trends(request: TeacherRequest, pk: int) -> HttpResponseBase:
    records = _records(request, pk, assignment=ALL)
    return _respond(request, "trends", records, trends.page(records))


def show_comparison(request: TeacherRequest, pk: int) -> HttpResponseBase:
    records = _records(request, pk, assignment=ALL, section=None)
    others = list(request.user.classes.exclude(pk=pk))
    chosen = [each for each in others if request.GET.get("beside") in (None, str(each.pk))]
    if "beside" in request.GET and not chosen:
        raise Http404
    context: dict[str, Any] = {"others": others}
    if chosen:
        other = Records(chosen[0], replace(records.filters, school_class=chosen[0].pk))
        context |= compare.page(records, other) | {"beside": chosen[0]}
    return _respond(request, "compare", records, context)


def show_solutions(request: TeacherRequest, pk: int) -> HttpResponseBase:
    records = _records(request, pk, *FilterForm.base_fields)
    return _respond(request, "solutions", records, solutions.page(records, request.GET.get("page")))


def _records(request: TeacherRequest, pk: int, *picks: str, **fixed: Any) -> Records:
    """`picks` are the filters that this page takes beyond the scope."""
    query = {name: value for name, value in request.GET.items() if name in (*SCOPE, *picks)}
    return Records(own_class(request, pk), Filters.read(pk, query).but(**fixed))


def _respond(
    request: TeacherRequest, name: str, records: Records, context: Mapping[str, Any]
) -> HttpResponseBase:
    if wanted := request.GET.get("csv"):
        table = next((each for each in _tables(context.values()) if each.name == wanted), None)
        if not table:
            raise Http404
        title = slugify(f"{records.school_class} {table.title}", allow_unicode=True)[:100]
        content = BytesIO(as_csv(table.values()))
        return FileResponse(content, as_attachment=True, filename=f"{title}.csv")
    whole = Row("", Tally(records.works), records.filters, {})
    # A page that covers every assignment passes on its dates, or else the one chosen before it.
    has_dates = records.filters.get("since") or records.filters.get("until")
    chosen = ALL if has_dates else request.GET.get("assignment") or None
    common = {
        "page": name,
        "records": records,
        "school_class": records.school_class,
        "filters": records.filters.given,
        "tabs": [
            (page, x, records.filters.url(page, assignment=chosen)) for page, x in TABS.items()
        ],
        "tally": whole.tally,
        "places": [(place, whole.in_place(place)) for place in Place if whole.tally.places[place]],
    }
    return render(request, f"analytics/{name}.html", common | dict(context))


def _tables(values: Iterable[Any]) -> Iterator[Table]:
    """A page's tables stand alone, in charts, or in lists of these."""
    for value in values:
        if isinstance(value, Table):
            yield value
        elif isinstance(value, list):
            yield from _tables(value)
        elif inner := getattr(value, "table", None) or getattr(value, "chart", None):
            yield from _tables([inner])
