from typing import Any

from django import template

from tutor.portal import drafts, photos
from tutor.portal.work import Task

register = template.Library()


@register.inclusion_tag("portal/editor.html")
def editor(task: Task, kind: str, label: str) -> dict[str, Any]:
    draft, exercise = task.draft(kind), kind == "fresh" and task.exercise
    turn = len(exercise.tries) if exercise else len(task.tries) * (kind == "retry")
    before = task.counted and task.counted.pk
    return {
        "task": task,
        "kind": kind,
        "label": label,
        "draft": draft,
        # What is typed but unsaved is kept in the browser under this name, for this attempt alone.
        "name": f"{task.opening.pk}-{task.problem.pk}-{kind}-{before}-{turn}",
        "lines": drafts.read_back(task.question(kind), draft.text),
    }


@register.inclusion_tag("portal/as_read.html")
def as_written(task: Task, text: str) -> dict[str, Any]:
    return {
        "lines": [line for line in drafts.read_back(task.problem.statement, text) if line.steps]
    }


@register.inclusion_tag("portal/photo.html")
def photo_of(task: Task) -> dict[str, Any]:
    draft = task.draft()
    return {
        "task": task,
        "opening": task.opening,
        "photo": draft.photo,
        "is_used": draft.is_transcript and bool(draft.text.strip()),
        "most": photos.MOST_BYTES,
        "too_large": photos.TOO_LARGE,
    }
