from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from tutor.access import for_administrators
from tutor.language_model import choosing, trials
from tutor.language_model.forms import ServerForm, WorkedForm
from tutor.language_model.kinds import KINDS
from tutor.language_model.models import Connection, Trial
from tutor.language_model.overview import Overview
from tutor.language_model.report import Report
from tutor.marking import referrals
from tutor.pages import TeacherRequest, bound

PAGE = "language-model"


@sensitive_post_parameters()
@for_administrators
def language_model(request: TeacherRequest) -> HttpResponse:
    form = bound(ServerForm, request, kind=request.POST.get("kind") or request.GET.get("kind"))
    if form.is_valid():
        if "save" in request.POST:
            choosing.save(Connection(**form.server), form.secret, request.user)
            referrals.retry_unreviewed()  # With the same settings, no worker starts afresh.
            messages.success(request, "Saved. It takes effect in a few seconds.")
        else:
            trials.ask(Trial(**form.server, secret=form.secret))
        return redirect(PAGE)
    trial = Trial.objects.last()
    context = {
        "form": form,
        "kinds": KINDS,
        "overview": Overview(),
        "preset_form": WorkedForm(initial={"sends_worked": choosing.sends_worked_to_preset()}),
        "report": trial and Report(trial),
    }
    return render(request, "language_model/page.html", context)


@for_administrators
@require_POST
def reach(request: TeacherRequest) -> HttpResponse:
    """Where work would go, as the address is typed."""
    form = bound(ServerForm, request, kind=request.POST.get("kind"))
    return render(request, "language_model/reach.html", {"form": form})


@for_administrators
@require_POST
def preset(request: TeacherRequest) -> HttpResponse:
    """For a model that the environment names."""
    sends_worked = bool(WorkedForm(request.POST)["sends_worked"].value())
    if "save" in request.POST:
        choosing.choose_for_preset(request.user, sends_worked=sends_worked)
        messages.success(request, "Saved. It takes effect in a few seconds.")
    else:
        trials.ask(Trial(sends_worked=sends_worked))
    return redirect(PAGE)


@for_administrators
@require_POST
def clear_trial(request: TeacherRequest) -> HttpResponse:
    trials.clear()
    return redirect(PAGE)


@for_administrators
@require_POST
def disconnect(request: TeacherRequest) -> HttpResponse:
    choosing.disconnect(request.user)
    messages.success(request, "Disconnected. What the model has already added is kept.")
    return redirect(PAGE)
