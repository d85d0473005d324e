from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST

from correction import MISCONCEPTIONS
from tutor.access import own_assignment
from tutor.assignments.models import Assignment, Problem
from tutor.by_question import marking
from tutor.by_question.cards import Card, by_answer, cards_of
from tutor.by_question.forms import boxes_for
from tutor.by_question.marking import NotDoneError
from tutor.by_question.mistakes import Ruling, mistakes_in
from tutor.pages import TeacherRequest
from tutor.review import undoing
from tutor.stacks.overview import Overview

HIDDEN = "hides_names"


def show_wall(request: TeacherRequest, pk: int, problem_pk: int) -> HttpResponse:
    assignment, problem = _place(request, pk, problem_pk)
    if request.method == "POST":
        _mark_the_wall(request, assignment, problem)
        return redirect("the-rest", pk, problem_pk)
    cards = cards_of(assignment, problem)
    unmarked = [card for card in cards if not (card.is_done or card.submission.ruling)]
    empty = [card for card in unmarked if card.cutout.is_empty and not card.submission.text]
    context = {
        "groups": by_answer([card for card in unmarked if card not in empty]),
        "empty": empty,
        "marked": len(cards) - len(unmarked),
        "being_read": sum(card.cutout.is_pending for card in unmarked),
    }
    return render(request, "by_question/wall.html", _frame(request, assignment, problem) | context)


def show_the_rest(request: TeacherRequest, pk: int, problem_pk: int) -> HttpResponse:
    """Its script posts here, and gets back the panels as they then stand."""
    assignment, problem = _place(request, pk, problem_pk)
    trouble = None
    if request.method == "POST":
        try:
            _act(request, assignment, problem)
        except NotDoneError as error:
            trouble = str(error)
    context = _frame(request, assignment, problem) | _panels(assignment, problem)
    if request.method != "POST":
        return render(request, "by_question/rest.html", context)
    html = render_to_string("by_question/panels.html", context, request)
    return JsonResponse({"trouble": trouble, "html": html})


@require_POST
def undo(request: TeacherRequest, pk: int, problem_pk: int) -> HttpResponse:
    assignment, _ = _place(request, pk, problem_pk)
    if not (undone := undoing.undo(assignment, request.user, name=request.POST.get("action", ""))):
        messages.info(request, "There is nothing to undo, or it has been changed since.")
        return redirect("the-rest", pk, problem_pk)
    messages.success(
        request, f"Took back your last change, to {len(undone)} solution{pluralize(undone)}."
    )
    place = [pk, undone[0].problem_id]
    cards = cards_of(assignment, undone[0].problem)
    if len(undone) > 1 and not any(x.is_done for x in cards if x.submission in undone):
        return redirect("wall", *place)
    return redirect(reverse("the-rest", args=place, query={"at": undone[0].pk}))


@transaction.atomic
def _mark_the_wall(request: TeacherRequest, assignment: Assignment, problem: Problem) -> None:
    assignment.paper.take_turn()
    cards = cards_of(assignment, problem)
    ticked = {name: request.POST.getlist(name) for name in ("right", "blank")}
    right = [card for card in cards if card.token in ticked["right"]]
    blank = [
        x for x in cards if x.token in ticked["blank"] and not (x in right or x.submission.text)
    ]
    with undoing.as_one_action():
        marking.mark_right(right, request.user)
        marking.mark_blank(blank, request.user)
    if changed := len(ticked["right"]) + len(ticked["blank"]) - len(right) - len(blank):
        messages.warning(
            request, f"{changed} had changed since you opened that page, and stayed as they were."
        )


@transaction.atomic
def _act(request: TeacherRequest, assignment: Assignment, problem: Problem) -> None:
    data, teacher = request.POST, request.user
    if (action := data.get("do")) not in ("right", "blank", "save", "use", "type", "change"):
        return
    assignment.paper.take_turn()
    cards = cards_of(assignment, problem)
    card, used = next((x for x in cards if x.token == data.get("seen")), None), mistakes_in(cards)
    with undoing.as_one_action():
        if action == "change":
            marking.change(teacher, data, used)
        elif card is None:
            raise NotDoneError("Not saved. This has changed since you saw it. Have another look.")
        elif action == "type":
            marking.type_in(card, teacher, data)
        elif action in ("save", "use"):
            (marking.save if action == "save" else marking.use)(card, teacher, data, used)
        else:
            (marking.mark_right if action == "right" else marking.mark_blank)([card], teacher)


def _panels(assignment: Assignment, problem: Problem) -> dict[str, Any]:
    cards = cards_of(assignment, problem)
    used = mistakes_in(cards)

    def panel(card: Card) -> dict[str, Any]:
        answer = card.submission.output.get("own_answer")
        alike = [each for each in used if answer in each.answers and not card.is_done]
        return {"card": card, "alike": alike[:1], **boxes_for(problem, Ruling.on(card))}

    return {
        "panels": list(map(panel, cards)),
        "used": [{"mistake": each, **boxes_for(problem, each.ruling)} for each in used],
        "names": sorted(set(MISCONCEPTIONS.values())),
    }


def _frame(request: TeacherRequest, assignment: Assignment, problem: Problem) -> dict[str, Any]:
    if "names" in request.GET:
        request.session[HIDDEN] = request.GET["names"] == "hidden"
    problems = Overview(assignment).problems
    left = [each for each, done, every in problems if done < every and each != problem]
    later = [each for each in left if (each.position, each.pk) > (problem.position, problem.pk)]
    return {
        "assignment": assignment,
        "problem": problem,
        "problems": problems,
        "following": next(iter(later or left), None),
        "hides_names": request.session.get(HIDDEN, False),
        "undoable": undoing.last_action(assignment, request.user),
    }


def _place(request: TeacherRequest, pk: int, problem_pk: int) -> tuple[Assignment, Problem]:
    assignment = own_assignment(request, pk)
    return assignment, get_object_or_404(assignment.paper.problems, pk=problem_pk)
