"""A vision model's turn at the boxes that nobody has marked. It never sees the rest of a page.

What it reads is checked, but kept on the cut-out, where no mark or dashboard looks.
"""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from django import db
from django.db.models import QuerySet

import correction
from correction import Assistant
from tutor import leases
from tutor.assignments.models import Problem
from tutor.guarding import digest
from tutor.marking import broker
from tutor.marking.evidence import evidence_for
from tutor.marking.models import Submission
from tutor.scans.transcribing import as_read
from tutor.stacks.models import Box, Cutout
from tutor.stacks.pictures import picture_of

PATIENCE = timedelta(minutes=2)
AT_A_TIME = 16
"""In the queue, so that a slow model's other work is not kept behind a whole class's boxes."""
State = Cutout.State


def _unmarked() -> QuerySet[Cutout]:
    return Cutout.objects.filter(
        is_empty=False,
        page__is_straight=True,
        submission__text="",
        submission__decision=None,
        submission__presence=Submission.Presence.ANSWERED,
    )


def sweep() -> None:
    taken = Cutout.objects.filter(state__in=[State.QUEUED, State.RUNNING])
    leases.free(leases.lapsed(taken))
    ready = _unmarked().filter(state=State.OPEN).order_by("problem__position", "pk")
    if ids := list(ready.values_list("pk", flat=True)[: max(AT_A_TIME - taken.count(), 0)]):
        leases.extend(Cutout.objects.filter(pk__in=ids), PATIENCE, state=State.QUEUED)
        broker.send_all(ids, broker.READ_TASK)


def run(cutout_id: int, assistant: Assistant) -> None:
    row = Cutout.objects.filter(pk=cutout_id)
    if not (assistant.can_see and _unmarked().filter(pk=cutout_id).exists()):
        row.filter(state=State.QUEUED).update(state=State.OPEN)
        return
    lease = PATIENCE + timedelta(seconds=2 * assistant.seconds)
    if not (cutout := leases.claim(row, State.QUEUED, lease)):
        return
    columns = as_read(cutout, lambda: _read(cutout, assistant))
    leases.held(cutout).update(**columns)


def as_checked(problem: Problem) -> str:
    return digest(problem.statement, problem.answer, problem.alternatives, problem.required_form)


def _read(cutout: Cutout, assistant: Assistant) -> dict[str, Any]:
    assert cutout.submission
    kinds = {box.kind for box in cutout.boxes if box.problem_id == cutout.problem_id}
    pictures = {kind: picture_of(cutout, kind) for kind in sorted(kinds)}
    evidence, told = evidence_for(cutout.submission), as_checked(cutout.problem)
    db.connection.close()
    read = {kind: assistant.transcribe(picture) for kind, picture in pictures.items()}
    working, answer = (read.get(kind, "") for kind in (Box.Kind.WORKING, Box.Kind.ANSWER))
    is_repeat = working.splitlines()[-1:] == [answer]
    text = (working if is_repeat else f"{working}\n{answer}").strip()[
        : correction.SOLUTION_CHARACTERS
    ]
    evidence = replace(evidence, steps=correction.split_steps(text), is_transcript=True)
    output = evidence.to_store(evidence.result()) if text else None
    return {"transcript": text, "answer_read": answer[:200], "output": output, "checked_with": told}
