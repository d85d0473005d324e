"""The administrator's pages about teachers."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tutor.access import for_administrators
from tutor.accounts.forms import AccountForm, InvitationForm
from tutor.accounts.links import password_link
from tutor.accounts.models import Teacher
from tutor.audit import log
from tutor.pages import TeacherRequest, bound
from tutor.portal import codes


@for_administrators
def teachers(request: TeacherRequest) -> HttpResponse:
    form = bound(InvitationForm, request)
    if form.is_bound:
        with transaction.atomic():
            request.user.take_turn()  # It may have been sent twice at once.
            if form.is_valid():
                log.note(request.user, f"Invited {form.instance}")
                return _await_a_password(form.instance)
    context = {"form": form, "teachers": Teacher.objects.all()}
    return render(request, "accounts/teachers.html", context)


@for_administrators
@require_POST
def reset_password(request: TeacherRequest, pk: int) -> HttpResponse:
    teacher = _colleague(request, pk)
    log.note(request.user, f"Reset the password of {teacher}")
    return _await_a_password(teacher)


@for_administrators
@never_cache
def show_link(request: TeacherRequest, pk: int) -> HttpResponse:
    """It changes nothing, so a link that has been copied goes on working."""
    teacher = _colleague(request, pk)
    if teacher.has_usable_password() or not teacher.is_active:
        state = "has chosen a password" if teacher.is_active else "cannot sign in"
        messages.info(request, f"{teacher} {state}, so there is no link.")
        return redirect("teachers")
    context = {"link": password_link(request, teacher), "teacher": teacher}
    return render(request, "accounts/link.html", context)


@for_administrators
def edit_teacher(request: TeacherRequest, pk: int) -> HttpResponse:
    teacher = _colleague(request, pk)
    form = bound(AccountForm, request, instance=teacher)
    if not form.is_valid():
        return render(request, "accounts/teacher.html", {"form": form, "teacher": teacher})
    with transaction.atomic():
        form.save()
        if "is_active" in form.changed_data:  # Or reopening it would sign an old browser in.
            teacher.sign_out_everywhere()
            if not teacher.is_active:
                codes.expose(teacher.classes.all())
        for name in set(form.changed_data) - {"heir"}:
            answer = "yes" if form.cleaned_data[name] else "no"
            log.note(
                request.user, f"Changed the account of {teacher}. {form[name].label}: {answer}"
            )
        if heir := form.cleaned_data["heir"]:
            heir.classes.add(*teacher.classes.filter(is_sample=False))
            log.note(request.user, f"Shared the classes of {teacher} with {heir}")
    messages.success(request, f"Saved the account of {teacher}.")
    return redirect("teachers")


def _colleague(request: TeacherRequest, pk: int) -> Teacher:
    """Never oneself, so that a school always keeps an administrator."""
    return get_object_or_404(Teacher.objects.exclude(pk=request.user.pk), pk=pk)


def _await_a_password(teacher: Teacher) -> HttpResponse:
    """The old password, and any earlier link, stop working now."""
    teacher.set_unusable_password()
    teacher.save()
    return redirect("password-link", teacher.pk)
