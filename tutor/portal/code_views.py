"""The teacher's pages for students' codes."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.cache import never_cache

from tutor.access import own_class, own_enrolment
from tutor.audit import log
from tutor.guarding import digest
from tutor.pages import TeacherRequest
from tutor.portal import codes
from tutor.portal.addresses import address_for
from tutor.portal.models import Code

ALREADY = "Nothing more was replaced: the codes had changed since you opened that page."


@never_cache
def show_codes(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    issued, only = codes.issue(school_class), request.GET.get("only")
    context = {
        "school_class": school_class,
        "codes": [each for each in issued if only in (None, str(each.enrolment_id))],
        "is_one": only is not None,
        "address": address_for(request),
    }
    return render(request, "portal/teacher/codes.html", context)


def replace_codes(request: TeacherRequest, pk: int) -> HttpResponse:
    school_class = own_class(request, pk)
    if "keep" in request.POST:
        Code.objects.filter(enrolment__school_class=school_class).update(is_exposed=False)
        return redirect(school_class)
    old = Code.objects.filter(enrolment__school_class=school_class)
    seen = digest(sorted(old.values_list("pk", flat=True)))
    if request.method != "POST":
        context = {"school_class": school_class, "seen": seen, "whose": "every student's code"}
        return render(request, "portal/teacher/replace.html", context)
    if request.POST.get("seen") == seen:  # Otherwise slips that were just printed could be voided.
        count = codes.replace(school_class, old)
        log.note(request.user, "Replaced every student's code", school_class)
        messages.success(request, f"Replaced {count} code{pluralize(count)}. Print the new slips.")
    else:
        messages.warning(request, ALREADY)
    return redirect("codes", pk)


def replace_code(request: TeacherRequest, pk: int) -> HttpResponse:
    enrolment = own_enrolment(request, pk)
    school_class, old = enrolment.school_class, Code.objects.filter(enrolment=enrolment)
    seen = digest(list(old.values_list("pk", flat=True)))
    if request.method != "POST":
        context = {"school_class": school_class, "seen": seen}
        whose = {"whose": f"{enrolment.student}'s code"}
        return render(request, "portal/teacher/replace.html", context | whose)
    if request.POST.get("seen") == seen:
        codes.replace(school_class, old)
        log.note(request.user, "Replaced a student's code", school_class)
        messages.success(request, f"Replaced {enrolment.student}'s code. Print the new slip.")
    else:
        messages.warning(request, ALREADY)
    return redirect(reverse("codes", args=[school_class.pk], query={"only": pk}))
