"""The mistakes that have been used on one problem, each with a number to press.

They are read from the decisions and stored nowhere else, so undoing a decision undoes them too.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import count
from typing import Any

from tutor.accounts.models import Teacher
from tutor.assignments.models import Problem
from tutor.by_question.cards import Card
from tutor.guarding import digest
from tutor.marking.marks import Mark
from tutor.marking.points import points_of, total_of
from tutor.review.amending import UNKNOWN, Amendment
from tutor.review.deciding import decide
from tutor.review.point_boxes import as_ticks


@dataclass(frozen=True)
class Ruling:
    """What the teacher says of one wrong solution, or of all that share its mistake."""

    name: str
    kind: str
    marks: Decimal
    earned: tuple[int | None, ...]
    comment: str

    @classmethod
    def on(cls, card: Card) -> "Ruling":
        outcome, mark = card.outcome, card.mark or Mark(Decimal(0))
        is_of_the_scheme = [x.text for x in mark.points] == card.submission.problem.mark_points
        earned = tuple(each.earned for each in mark.points if is_of_the_scheme)
        comment = getattr(getattr(card.submission, "decision", None), "comment", "")
        return cls(outcome.misconception, outcome.error_type or "", mark.number, earned, comment)

    def as_given(self, problem: Problem) -> dict[str, Any]:
        points = points_of(problem.mark_points, self.earned)
        total = total_of(points) if self.earned else None
        by_points = total is not None and min(total, problem.total) == self.marks
        given = {"comment": self.comment, "marks": None if by_points else self.marks}
        return given | as_ticks(points if by_points else None)


@dataclass(frozen=True)
class Mistake:
    number: int
    cards: list[Card]

    @property
    def ruling(self) -> Ruling:
        """The commonest, since one student can have been given a mark of their own."""
        return Counter(map(Ruling.on, self.cards)).most_common(1)[0][0]

    @property
    def token(self) -> str:
        return digest(self.number, self.ruling)

    @property
    def answers(self) -> set[str]:
        return {answer for x in self.cards if (answer := x.submission.output.get("own_answer"))}


def mistakes_in(cards: Sequence[Card]) -> list[Mistake]:
    """With those that were named on the desk, which have no number yet."""
    groups: dict[str | int, list[Card]] = defaultdict(list)
    for card in cards:
        if (ruling := card.submission.ruling) and card.outcome.is_mistake:
            groups[card.outcome.misconception.casefold() or ruling.shortcut or 0].append(card)
    groups.pop(0, None)
    numbered: dict[int, list[Card]] = {}
    unnumbered = []
    for group in sorted(groups.values(), key=len, reverse=True):
        numbers = Counter(filter(None, (x.submission.decision.shortcut for x in group)))
        number = next((n for n, _ in numbers.most_common() if n not in numbered), None)
        if number:
            numbered[number] = group
        else:
            unnumbered.append(group)
    free = (n for n in count(1) if n not in numbered)
    numbered |= dict(zip(free, unnumbered, strict=False))
    return [Mistake(number, numbered[number]) for number in sorted(numbered)]


def number_for(ruling: Ruling, used: Sequence[Mistake]) -> int:
    """A mistake with a name is known by that, and one without by its marks and comment."""
    for each in used:
        is_named_so = ruling.name and ruling.name.casefold() == each.ruling.name.casefold()
        if is_named_so or ruling == each.ruling:
            return each.number
    return next(n for n in count(1) if n not in {each.number for each in used})


def give(cards: Sequence[Card], teacher: Teacher, ruling: Ruling, **given: Any) -> None:
    """What the checks found stays, unless the teacher has called the mistake something else."""
    given |= ruling.as_given(cards[0].submission.problem)
    renamed = Amendment(ruling.kind or UNKNOWN, ruling.name)
    for is_as_found in (True, False):
        chosen = [x.submission for x in cards if _is_called(x, ruling) == is_as_found]
        decide(chosen, teacher, None if is_as_found else renamed, **given)


def _is_called(card: Card, ruling: Ruling) -> bool:
    found = Ruling.on(card)
    return card.outcome.is_mistake and (found.name, found.kind) == (ruling.name, ruling.kind)
