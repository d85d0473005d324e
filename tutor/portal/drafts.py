"""Saving what a student types, from any number of devices, and saying how it is read."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils import timezone

import correction
from correction import Legibility, ReadBack
from tutor.portal.models import Draft
from tutor.portal.refusals import RefusedError

MOST_LINES, LONGEST_LINE, MOST_CHARACTERS = 60, 500, 5000


@dataclass(frozen=True)
class Change:
    text: str
    base: int
    """The version that it was typed over."""
    version: int
    writer: str


@dataclass(frozen=True)
class ReadLine:
    steps: list[ReadBack]

    @property
    def is_unread(self) -> bool:
        return any(step.legibility is Legibility.UNREAD for step in self.steps)

    @property
    def is_words(self) -> bool:
        return {step.legibility for step in self.steps} == {Legibility.WORDS}


def within_limits(text: str) -> str:
    lines = text.replace("\0", "").splitlines()
    for size, most, what in (
        (len(text), MOST_CHARACTERS, "An answer can have {:,} characters, and this has {:,}."),
        (len(lines), MOST_LINES, "An answer can have {} lines, and this has {}."),
        (max(map(len, lines), default=0), LONGEST_LINE, "A line can have {} characters, not {:,}."),
    ):
        if size > most:
            raise RefusedError(f"{what.format(most, size)} Make it shorter to save it.", 413)
    return "\n".join(lines)


def save(draft: Draft, change: Change) -> Draft | None:
    """Returns what is stored instead, if another device has saved something else meanwhile.

    A page may follow its own last save without having heard that it arrived.
    """
    row = _row(draft)
    follows = Q(version=change.base) | Q(writer=change.writer, version__lt=change.version)
    new = {"text": change.text, "version": change.version, "writer": change.writer}
    new |= {"saved_at": timezone.now()} | ({} if change.text.strip() else {"is_transcript": False})
    if row.filter(follows).update(**new):
        return None
    draft.version = change.base
    Draft.objects.bulk_create([draft], ignore_conflicts=True)  # It may be their first save.
    return None if row.filter(follows).update(**new) else row.first()


def stored(draft: Draft) -> Draft:
    """Its row, made if need be."""
    Draft.objects.bulk_create([draft] * (not draft.pk), ignore_conflicts=True)
    return _row(draft).select_related("photo").get()


def steps_of(text: str) -> list[str]:
    """A line at a time, so that each step is one that the student saw read."""
    return [step for line in text.splitlines() for step in correction.split_steps(line)]


def read_back(question: str, text: str) -> list[ReadLine]:
    lines = [correction.split_steps(line) for line in text.splitlines()]
    read = iter(correction.read_back(question, [step for line in lines for step in line]))
    return [ReadLine([next(read) for _ in line]) for line in lines]


def _row(draft: Draft) -> QuerySet[Draft]:
    return Draft.objects.filter(
        assignment=draft.assignment_id,
        student=draft.student_id,
        problem=draft.problem_id,
        kind=draft.kind,
    )
