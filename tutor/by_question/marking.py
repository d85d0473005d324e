"""What a teacher can do to the boxes. The caller holds the paper's turn."""

from collections.abc import Sequence
from typing import Any, TypeVar

from django.forms import BaseForm
from django.http import QueryDict

from tutor.accounts.models import Teacher
from tutor.by_question import mistakes
from tutor.by_question.cards import Card
from tutor.by_question.forms import PinForm, RulingForm, TypingForm
from tutor.by_question.mistakes import Mistake, Ruling
from tutor.marking.hand_in import tidied
from tutor.marking.models import Submission
from tutor.marking.outcomes import Standing
from tutor.review import deciding
from tutor.review.amending import RIGHT, Amendment

F = TypeVar("F", bound=BaseForm)


class NotDoneError(Exception):
    """Its message says why, for the teacher."""


def mark_right(cards: Sequence[Card], teacher: Teacher) -> None:
    """A comment that came with a mistake goes with it."""
    cleared = dict.fromkeys(("marks", "points", "pin", "shortcut"))
    for was_wrong in (True, False):
        chosen = [x.submission for x in cards if _has_a_mistake(x) == was_wrong]
        given: dict[str, Any] = cleared | ({"comment": ""} if was_wrong else {})
        deciding.decide(chosen, teacher, Amendment(RIGHT), part_marks=[], **given)


def mark_blank(cards: Sequence[Card], teacher: Teacher) -> None:
    if any(card.submission.text for card in cards):
        raise NotDoneError("You have typed some work for this. Delete that first.")
    deciding.leave_blank([card.submission for card in cards], teacher)


def save(card: Card, teacher: Teacher, data: QueryDict, used: Sequence[Mistake]) -> None:
    """Full marks means right, and anything less means wrong."""
    work, before = card.submission, Ruling.on(card)
    if card.outcome.standing is Standing.WAITING:
        raise NotDoneError("What you typed is still being checked. Try again in a moment.")
    ruling = _valid(RulingForm(data, problem=work.problem, ruling=before)).ruling
    is_full, is_faulted = ruling.marks == work.problem.total, bool(ruling.name or ruling.kind)
    is_sound = card.outcome.standing in (Standing.CORRECT, Standing.FOLLOWS)
    if is_full and is_faulted and work.problem.total:
        raise NotDoneError("That is full marks, but it has a mistake. Lower the mark, or press F.")
    if not is_faulted and (is_full or (is_sound and ruling.marks == before.marks)):
        given: dict[str, Any] = ruling.as_given(work.problem) | {"pin": None, "shortcut": None}
        deciding.decide([work], teacher, None if is_sound else Amendment(RIGHT), **given)
    else:
        number = mistakes.number_for(ruling, used)
        mistakes.give([card], teacher, ruling, shortcut=number, pin=PinForm(data).pin)


def use(card: Card, teacher: Teacher, data: QueryDict, used: Sequence[Mistake]) -> None:
    mistake = _chosen(data, used)
    mistakes.give([card], teacher, mistake.ruling, shortcut=mistake.number, pin=PinForm(data).pin)


def change(teacher: Teacher, data: QueryDict, used: Sequence[Mistake]) -> None:
    """For everyone who has the mistake."""
    mistake = _chosen(data, used)
    problem = mistake.cards[0].submission.problem
    ruling = _valid(RulingForm(data, problem=problem, ruling=mistake.ruling)).ruling
    if problem.total and ruling.marks == problem.total:
        raise NotDoneError("A mistake cannot have full marks.")
    mistakes.give(mistake.cards, teacher, ruling, shortcut=mistake.number)


def type_in(card: Card, teacher: Teacher, data: QueryDict) -> None:
    """With a model's transcript in the boxes, this is how the teacher confirms it. An answer that
    they type beside it is their own reading, and confirms nothing."""
    work, form = card.submission, _valid(TypingForm(data))
    working, answer = (tidied(form.cleaned_data[name]) for name in ("working", "answer"))
    is_read = "transcript" in data
    is_instead = is_read and answer and working == tidied(card.cutout.transcript)
    if (text := answer if is_instead else form.text) != work.text:
        if is_read and not is_instead:
            Submission.objects.filter(pk=work.pk).update(is_transcript=True)
        deciding.retype(work, teacher, text)


def _has_a_mistake(card: Card) -> bool:
    return bool(card.submission.ruling and card.outcome.is_mistake)


def _chosen(data: QueryDict, used: Sequence[Mistake]) -> Mistake:
    found = next((each for each in used if str(each.number) == data.get("mistake")), None)
    if not found:
        raise NotDoneError("No mistake has that number yet. Give a mark, and press Enter.")
    if data.get("meaning", found.token) != found.token:
        raise NotDoneError("That mistake has changed since you saw it. Have another look.")
    return found


def _valid(form: F) -> F:
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise NotDoneError(f"{form[name].label}: {errors[0]}")
    return form
