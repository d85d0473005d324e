"""A language model's key and worked solution. A model worker writes it, and the page watches."""

import logging
from datetime import timedelta
from typing import Any

from django import db
from django.utils import timezone

import correction
from tutor import leases
from tutor.assignments.models import ModelDraft, Problem
from tutor.language_model.overview import Overview

logger = logging.getLogger(__name__)

KEPT_FOR = timedelta(days=1)
SPARE = timedelta(minutes=1)
State = ModelDraft.State


def has_a_model() -> bool:
    school = Overview()
    is_saved = school.connection and not school.lacks_its_key
    return bool(school.workers and (school.is_preset or is_saved))


def ask(problem: Problem) -> None:
    """Asking twice is asking once, unless the first try failed."""
    problem.paper.model_drafts.filter(asked_at__lt=timezone.now() - KEPT_FOR).delete()
    if draft := draft_for(problem):
        leases.retry(ModelDraft.objects.filter(pk=draft.pk))
    else:
        problem.paper.model_drafts.create(
            text=problem.statement, form=problem.required_form, key=problem.answer
        )


def draft_for(problem: Problem) -> ModelDraft | None:
    """For its wording as it is now."""
    return problem.paper.model_drafts.filter(text=problem.statement).last()


def sweep(assistant: correction.Assistant) -> None:
    """One at a time, apart from the queue of students' work, since a teacher is waiting."""
    leases.free(leases.lapsed(ModelDraft.objects.filter(state=State.RUNNING)))
    while waiting := ModelDraft.objects.filter(state=State.OPEN).first():
        lease = SPARE + timedelta(seconds=assistant.seconds)
        if draft := leases.claim(ModelDraft.objects.filter(pk=waiting.pk), State.OPEN, lease):
            db.connection.close()
            columns = _written(draft, assistant)
            leases.held(draft).update(**columns)


def _written(draft: ModelDraft, assistant: correction.Assistant) -> dict[str, Any]:
    problem = correction.Problem(draft.text, answer=draft.key or None, form=draft.form or None)
    try:
        if found := correction.draft_solution(problem, assistant):
            written = {"answer": found.answer, "steps": found.steps, "doubt": found.doubt or ""}
            return {"state": State.DONE, **written}
    except correction.ModelError as error:
        return {"state": State.FAILED, "trouble": str(error)}
    except Exception:
        logger.exception("Draft %d could not be written.", draft.pk)
    return {"state": State.FAILED, "trouble": leases.BROKE}
