from django.contrib import messages
from django.db.models import QuerySet
from django.http import FileResponse, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import dateformat
from django.views.decorators.cache import never_cache

from tutor import deletion
from tutor.access import for_administrators, own_enrolment
from tutor.audit import log
from tutor.classes.models import SchoolClass, Student
from tutor.folding import folded
from tutor.pages import TeacherRequest, confirm_deletion
from tutor.privacy.dossier import dossier
from tutor.privacy.forms import CutOffForm, RetentionForm
from tutor.privacy.models import Retention
from tutor.privacy.retention import OldWork
from tutor.stacks.overview import warning_of_unplaced

MOST_FOUND = 50


@never_cache
def export_from_own_classes(request: TeacherRequest, pk: int) -> FileResponse:
    return _export(request, own_enrolment(request, pk).student, request.user.classes.all())


@for_administrators
@never_cache
def export_from_every_class(request: TeacherRequest, pk: int) -> FileResponse:
    return _export(request, get_object_or_404(Student, pk=pk), SchoolClass.objects.all())


def _export(
    request: TeacherRequest, student: Student, classes: QuerySet[SchoolClass]
) -> FileResponse:
    log.note(request.user, f"Exported the data of student record {student.pk}")
    return FileResponse(
        dossier(student, classes), as_attachment=True, filename=f"student-{student.pk}.zip"
    )


@for_administrators
def find_student(request: TeacherRequest) -> HttpResponse:
    """By POST, so that the name is in no address, and so in no proxy's log."""
    wanted = request.POST.get("wanted", "").replace("\0", "").strip()
    found = Student.objects.filter(pk__in=_called(wanted)[:MOST_FOUND])
    context = {"wanted": wanted, "students": found.prefetch_related("enrolments__school_class")}
    return render(request, "privacy/students.html", context)


def _called(wanted: str) -> list[int]:
    """Those with that ID or email, or with all of its words in a name that they have had."""
    plain, found = folded(wanted), []
    words = plain.replace(",", " ").split()
    for pk, name, alias, *identifiers in Student.objects.values_list(
        "pk", "name", "aliases__value", "school_id", "email"
    ):
        is_named = any(all(word in folded(x or "") for word in words) for x in (name, alias))
        if words and (is_named or plain in map(folded, identifiers)):
            found.append(pk)
    return list(dict.fromkeys(found))


@for_administrators
def erase_student(request: TeacherRequest, pk: int) -> HttpResponse:
    student = get_object_or_404(Student, pk=pk)
    if request.method != "POST":
        loses = "Their details, and their work, marks and scans in every class, will be deleted."
        loses += warning_of_unplaced(each.school_class for each in student.enrolments.all())
        question = f"Delete {student.full_label}?"
        return confirm_deletion(request, question, loses, reverse("find-student"))
    deletion.delete_student(student)
    log.note(request.user, f"Deleted student record {pk}")
    messages.success(request, f"Deleted {student}.")
    return redirect("find-student")


@for_administrators
def old_work(request: TeacherRequest) -> HttpResponse:
    """Both forms are sent by GET to a page that says what would go, and asks."""
    setting = Retention.objects.first()
    retention = RetentionForm(_sent(request, "months"), instance=setting, label_suffix="")
    cut_off = CutOffForm(_sent(request, "before"), label_suffix="")
    if retention.is_valid():
        return _retain(request, retention)
    if cut_off.is_valid():
        return _cut_off(request, OldWork(cut_off.cleaned_data["before"]))
    return render(request, "privacy/old_work.html", {"retention": retention, "cut_off": cut_off})


def _sent(request: TeacherRequest, field: str) -> QueryDict | None:
    return request.GET if field in request.GET else None


def _retain(request: TeacherRequest, form: RetentionForm) -> HttpResponse:
    months = form.cleaned_data["months"]
    old = OldWork.older_than(months) if months else None
    if request.method != "POST":
        loses = old.summary() if old else ""
        return render(request, "privacy/retain.html", {"setting": form.instance, "loses": loses})
    log.note(request.user, f"Changed the setting: {form.save()}")
    if old:
        old.delete(request.user)
    messages.success(request, "Saved the setting.")
    return redirect("old-work")


def _cut_off(request: TeacherRequest, old: OldWork) -> HttpResponse:
    if not (summary := old.summary()):
        messages.info(request, "Nothing is that old.")
    elif request.method != "POST":
        question = f"Delete all work set before {dateformat.format(old.before, 'j F Y')}?"
        loses = f"In the whole school, that is {summary}."
        return confirm_deletion(request, question, loses, reverse("old-work"))
    else:
        old.delete(request.user)
        messages.success(request, f"Deleted {summary}.")
    return redirect("old-work")
