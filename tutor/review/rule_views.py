from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from tutor.access import own_assignment, own_submission
from tutor.pages import TeacherRequest, confirm_deletion
from tutor.review import remembering
from tutor.review.forms import token


@require_POST
def remember(request: TeacherRequest, pk: int) -> HttpResponse:
    submission = own_submission(request, pk)
    is_as_seen = request.GET.get("seen") == token(submission)
    if is_as_seen and (rule := remembering.offer_for(submission, request.user)):
        remembering.remember(rule, submission.assignment.school_class)
        messages.success(request, f"Remembered. It is listed on problem {submission.problem}.")
    else:
        messages.info(request, "It is remembered already, or the decision has changed since.")
    from_desk = "desk" in request.GET
    return redirect("desk", submission.assignment_id) if from_desk else redirect(submission)


def forget(request: TeacherRequest, pk: int, problem_pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    problem = get_object_or_404(assignment.paper.problems, pk=problem_pk)
    back = reverse("edit-problem", args=[pk, problem_pk])
    rules = {str(x.pk): x for x in remembering.rules_in(assignment.school_class, problem)}
    if not (rule := rules.get(request.GET.get("rule", ""))):
        return redirect(back)
    if request.method != "POST":
        question = f"Forget what you said of the answer {rule.answer}?"
        loses = "The problem's drafts will be checked again without it. Your decisions stay."
        return confirm_deletion(request, question, loses, back)
    remembering.forget(rule, request.user, assignment.school_class)
    messages.success(request, f"Forgot what you said of the answer {rule.answer}.")
    return redirect(back)
