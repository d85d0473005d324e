from django.contrib import messages
from django.db import transaction
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html

from tutor import deletion, sharing
from tutor.access import own_class, own_enrolment
from tutor.audit import log
from tutor.classes import students
from tutor.classes.forms import ClassForm, MergeForm, MoveForm, StudentForm, TeachersForm
from tutor.classes.models import Enrolment, Student, classes_with_work_by
from tutor.marking.markbook import outdated_by_assignment
from tutor.marking.models import Submission
from tutor.pages import TeacherRequest, bound, confirm_deletion
from tutor.portal import codes
from tutor.stacks.overview import warning_of_unplaced

MOST_LISTED = 10


def home(request: TeacherRequest) -> HttpResponse:
    size = Count("enrolments", filter=Q(enrolments__left_on=None))
    classes = request.user.classes.annotate(size=size).order_by("name")
    context = {"classes": classes, "has_sample": any(each.is_sample for each in classes)}
    return render(request, "classes/home.html", context)


def show_class(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    assignments = school_class.assignments.select_related("paper")
    outdated = outdated_by_assignment(school_class)
    enrolments = school_class.enrolments.select_related("student")
    current = list(enrolments.filter(left_on=None))
    leavers = list(enrolments.exclude(student__in=school_class.current_students()))
    school_class.tell_apart(each.student for each in (*current, *leavers))
    context = {
        "school_class": school_class,
        "assignments": [(each, outdated.get(each.pk)) for each in assignments],
        "enrolments": current,
        "leavers": leavers,
        "are_codes_exposed": codes.of_class(school_class).filter(is_exposed=True).exists(),
    }
    return render(request, "classes/class.html", context)


def new_class(request: TeacherRequest) -> HttpResponse:
    form = bound(ClassForm, request)
    if not form.is_valid():
        return render(request, "classes/class_form.html", {"form": form})
    with transaction.atomic():
        request.user.take_turn()
        # A form that is sent twice leads to the class that it made the first time.
        unused = request.user.classes.filter(enrolments=None, assignments=None)
        school_class = unused.filter(name=form.instance.name).first() or form.save()
        school_class.teachers.add(request.user)
    return redirect(school_class)


def edit_class(request: TeacherRequest, pk: int) -> HttpResponse:
    form = bound(ClassForm, request, instance=own_class(request, pk))
    if form.is_valid():
        return redirect(form.save())
    context = {"form": form, "school_class": own_class(request, pk)}
    return render(request, "classes/class_form.html", context)


def delete_class(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    if request.method != "POST":
        loses = "Its roster, its assignments and all their solutions will be deleted."
        return confirm_deletion(request, f"Delete {school_class}?", loses, school_class)
    deletion.delete_class(school_class)
    log.note(request.user, f"Deleted the class {school_class}")
    messages.success(request, f"Deleted {school_class}.")
    return redirect("home")


def share_class(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    form = bound(TeachersForm, request, school_class=school_class)
    if not form.is_valid():
        context = {"form": form, "school_class": school_class}
        return render(request, "classes/teachers.html", context)
    sharing.set_teachers(school_class, teachers := list(form.cleaned_data["teachers"]))
    if form.has_changed():
        log.note(request.user, f"Set its teachers to {', '.join(map(str, teachers))}", school_class)
    return redirect(school_class if request.user in teachers else "home")


def add_student(request: TeacherRequest, pk: int) -> HttpResponse:
    return _student_page(request, Enrolment(school_class=own_class(request, pk), student=Student()))


def edit_student(request: TeacherRequest, pk: int) -> HttpResponse:
    return _student_page(request, own_enrolment(request, pk))


def _student_page(request: TeacherRequest, enrolment: Enrolment) -> HttpResponse:
    school_class, initial = enrolment.school_class, {"section": enrolment.section}
    form = bound(
        StudentForm, request, instance=enrolment.student, initial=initial, school_class=school_class
    )
    if form.is_valid() and form.save_in(enrolment):
        return redirect(school_class)
    context = {
        "form": form,
        "enrolment": enrolment,
        "school_class": school_class,
        "reached": sharing.others_reached(enrolment.student, school_class, request.user),
        "other_classes": classes_with_work_by(enrolment.student.pk, request.user, school_class),
    }
    return render(request, "classes/student_form.html", context)


def move_student(request: TeacherRequest, pk: int) -> HttpResponse:
    enrolment = own_enrolment(request, pk)
    student, school_class = enrolment.student, enrolment.school_class
    classes = request.user.classes.all()
    form = bound(
        MoveForm,
        request,
        student=student,
        classes=classes if enrolment.left_on else classes.exclude(pk=school_class.pk),
    )
    if not form.is_valid():
        context = {"form": form, "student": student, "school_class": school_class}
        return render(request, "classes/move.html", context)
    students.move(enrolment, to := form.cleaned_data["to"])
    messages.success(request, f"Moved {student} to {to}." if to else f"{student} has left.")
    return redirect(school_class)


def merge_student(request: TeacherRequest, pk: int) -> HttpResponse:
    enrolment = own_enrolment(request, pk)
    student, school_class = enrolment.student, enrolment.school_class
    if student.enrolments.exclude(school_class__teachers=request.user).exists():
        messages.warning(request, f"{student} is also in a class that you do not teach.")
        return redirect(school_class)
    taught = Student.objects.filter(
        enrolments__school_class__in=request.user.classes.filter(is_sample=school_class.is_sample)
    )
    others = taught.exclude(pk=student.pk).distinct()
    form = bound(MergeForm, request, students=others, within=school_class)
    if not form.is_valid():
        reached = sharing.others_reached(student, school_class, request.user)
        context = {"form": form, "student": student, "school_class": school_class}
        return render(request, "classes/merge.html", context | {"reached": reached})
    set_aside = students.merge(student, kept := form.cleaned_data["kept"])
    messages.success(request, f"Merged {student} into {kept}.")
    for each in set_aside[:MOST_LISTED]:
        messages.warning(request, _no_longer_counts(each))
    if more := len(set_aside[MOST_LISTED:]):
        messages.warning(request, f"The same goes for {more} more.")
    return redirect(school_class)


def _no_longer_counts(submission: Submission) -> str:
    return format_html(
        "You had decided on both solutions to problem {} of {}, and only one can count. "
        '<a href="{}">See the one that no longer does</a>.',
        submission.problem,
        submission.assignment,
        submission.get_absolute_url(),
    )


def delete_student(request: TeacherRequest, pk: int) -> HttpResponse:
    enrolment = own_enrolment(request, pk)
    student, school_class = enrolment.student, enrolment.school_class
    if request.method != "POST":
        question = f"Delete {student} from {school_class}?"
        loses = "Their solutions in this class will be deleted too."
        loses += warning_of_unplaced([school_class])
        return confirm_deletion(request, question, loses, school_class)
    deletion.delete_enrolment(enrolment)
    log.note(request.user, "Deleted a student, with their work", school_class)
    messages.success(request, f"Deleted {student} from {school_class}.")
    return redirect(school_class)
