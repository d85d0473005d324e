from django.contrib import messages
from django.db import transaction
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render

from tutor import deletion
from tutor.access import own_class, own_enrolment
from tutor.classes.forms import ClassForm, StudentForm
from tutor.pages import TeacherRequest, bound, confirm_deletion


def home(request: TeacherRequest) -> HttpResponse:
    size = Count("enrolments", filter=Q(enrolments__left_on=None))
    classes = request.user.classes.annotate(size=size).order_by("name")
    context = {"classes": classes, "has_sample": any(each.is_sample for each in classes)}
    return render(request, "classes/home.html", context)


def show_class(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    context = {
        "school_class": school_class,
        "assignments": school_class.assignments.select_related("paper"),
        "enrolments": school_class.enrolments.filter(left_on=None).select_related("student"),
    }
    return render(request, "classes/class.html", context)


def new_class(request: TeacherRequest) -> HttpResponse:
    form = bound(ClassForm, request)
    if not form.is_valid():
        return render(request, "classes/class_form.html", {"form": form})
    with transaction.atomic():
        school_class = form.save()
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
    messages.success(request, f"Deleted {school_class}.")
    return redirect("home")


def edit_student(request: TeacherRequest, pk: int) -> HttpResponse:
    enrolment = own_enrolment(request, pk)
    form = bound(StudentForm, request, instance=enrolment.student)
    if form.is_valid():
        form.save()
        return redirect(enrolment.school_class)
    context = {"form": form, "enrolment": enrolment, "school_class": enrolment.school_class}
    return render(request, "classes/student_form.html", context)


def delete_student(request: TeacherRequest, pk: int) -> HttpResponse:
    enrolment = own_enrolment(request, pk)
    student, school_class = enrolment.student, enrolment.school_class
    if request.method != "POST":
        question = f"Delete {student} from {school_class}?"
        loses = "Their solutions in this class will be deleted too."
        return confirm_deletion(request, question, loses, school_class)
    deletion.delete_enrolment(enrolment)
    messages.success(request, f"Deleted {student} from {school_class}.")
    return redirect(school_class)
