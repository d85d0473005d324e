"""A class's boxes for one problem, as the teacher is shown them."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from correction import Status, split_steps
from tutor.assignments.models import Assignment, Problem
from tutor.marking.marks import Mark, mark_for
from tutor.marking.models import Submission
from tutor.marking.outcomes import Outcome, Standing, outcome_of
from tutor.marking.side_by_side import SideBySide, lined_up, side_by_side
from tutor.review.forms import token
from tutor.stacks.geometry import Rect
from tutor.stacks.models import Box, Cutout
from tutor.stacks.pictures import rect_of
from tutor.stacks.reading import as_checked


@dataclass(frozen=True)
class Card:
    submission: Submission
    cutout: Cutout

    @cached_property
    def outcome(self) -> Outcome:
        return outcome_of(self.submission)

    @cached_property
    def mark(self) -> Mark | None:
        return mark_for(self.submission)

    @property
    def is_done(self) -> bool:
        return self.outcome.is_decided or self.outcome.standing is Standing.BLANK

    @property
    def token(self) -> str:
        """It names the solution as the teacher saw it, and the picture that they saw."""
        return f"{token(self.submission)}-{self.submission.presence}-{self.cutout.pk}"

    @property
    def rect(self) -> Rect:
        return rect_of(self.cutout)

    @property
    def marking(self) -> SideBySide:
        return side_by_side(self.submission)

    @cached_property
    def draft(self) -> dict[str, Any] | None:
        """The check of a model's transcript, unless the problem has been edited since."""
        is_current = self.cutout.checked_with == as_checked(self.submission.problem)
        return self.cutout.output if is_current and not self.submission.text else None

    @property
    def draft_marking(self) -> SideBySide | None:
        if not (self.draft and self.draft["steps"]):
            return None
        steps, is_mended = split_steps(self.cutout.transcript), bool(self.draft["correction"])
        return lined_up(steps, self.draft, is_mended=is_mended)


@dataclass(frozen=True)
class Group:
    answer: str
    """As a model read it. Empty for those that none has read."""
    seems_right: bool
    cards: list[Card]


def cards_of(assignment: Assignment, problem: Problem) -> list[Card]:
    """In the order that they were scanned, which does not give their names away."""
    found = assignment.submissions.filter(problem=problem, counts=True, cutout__isnull=False)
    related = "student", "job", "result__referral", "decision", "cutout__page__scan__booklet"
    works = list(found.select_related(*related).prefetch_related("scan__pages").order_by("cutout"))
    assignment.school_class.tell_apart(each.student for each in works)
    boxes = defaultdict(list)
    for box in Box.objects.filter(layout__assignment=assignment):
        boxes[box.layout_id, box.number].append(box)
    for each in works:
        each.assignment, each.problem, page = assignment, problem, each.cutout.page  # Already read.
        place = page.scan.booklet.layout_id, page.number or 0
        each.cutout.boxes = boxes[place] if page.is_straight else []
    return [Card(each, each.cutout) for each in works]


def by_answer(cards: list[Card]) -> list[Group]:
    """Those that seem right first, and then the commonest."""
    groups: dict[tuple[str, bool], Group] = {}
    for card in cards:
        draft = card.draft or {}
        answer = draft.get("own_answer") or card.cutout.answer_read
        seems_right = bool(answer) and draft.get("status") == Status.CORRECT
        group = Group(answer, seems_right, [])
        groups.setdefault(("".join(answer.split()), seems_right), group).cards.append(card)
    return sorted(groups.values(), key=lambda x: (not x.answer, not x.seems_right, -len(x.cards)))
