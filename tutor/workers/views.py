from django import db
from django.contrib.auth.decorators import login_not_required
from django.db.models import Count, Model, QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from tutor import storage
from tutor.marking import broker, upgrading
from tutor.marking.models import Job, Referral
from tutor.pages import TeacherRequest
from tutor.workers.models import checkers, model_workers


@login_not_required
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    if (trouble := storage.trouble()) == storage.LOST:  # To look further could make new files.
        found = dict.fromkeys(("workers", "database", "queue"), False)
    else:
        found = _reachable()
    if trouble:
        return JsonResponse({**found, "database": False, "trouble": trouble}, status=503)
    return JsonResponse(found, status=200 if all(found.values()) else 503)


def _reachable() -> dict[str, bool]:
    try:
        found = {"workers": checkers().exists(), "database": True}
    except db.Error:
        found = {"workers": False, "database": False}
    return found | {"queue": broker.queue_length() is not None}


def status(request: TeacherRequest) -> HttpResponse:
    """For the whole school, so it has counts and no names."""
    unanswered = Referral.objects.exclude(state=Referral.State.DONE).filter(
        result__submission__decision=None
    )
    rechecks = Job.objects.filter(is_recheck=True).exclude(state=Job.State.FAILED)
    context = {
        "is_reachable": broker.queue_length() is not None,
        "jobs": _by_state(Job.objects.exclude(pk__in=rechecks)),
        "to_recheck": rechecks.count() + upgrading.unplanned().count(),
        "referrals": _by_state(unanswered),
        "troubles": unanswered.exclude(trouble="").values_list("trouble", flat=True).distinct()[:5],
        "checkers": checkers(),
        "model_workers": model_workers(),
    }
    return render(request, "workers/status.html", context)


def _by_state(rows: QuerySet[Model]) -> dict[str, int]:
    return dict(rows.values_list("state").annotate(Count("pk")))
