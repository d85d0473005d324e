"""The one flow of every import: drop the file, see a preview, confirm.

The browser sends the file again with each change and with the confirmation. So nothing is kept
on the server until then, and there is no draft to expire.
"""

from collections.abc import Callable
from hashlib import sha256
from io import BytesIO
from typing import IO, Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRedirect

from tutor.audit import log
from tutor.classes.models import SchoolClass
from tutor.intake.choices import Choices
from tutor.intake.files.uploads import (
    MOST_FILES,
    TOO_LARGE,
    TOO_MANY,
    UPLOAD_BYTES,
    Upload,
    received,
)
from tutor.intake.plans import Plan
from tutor.intake.plans.ledger import Ledger
from tutor.intake.reading import Reading
from tutor.intake.troubles import UnreadableError
from tutor.pages import TeacherRequest
from tutor.sharing import others_reached

Reader = Callable[[Reading], Callable[[], Plan]]
"""Reading is slow and planning needs the database, so only the second is done under a lock."""
GONE = "Nothing was imported: the class or the assignment has just been deleted, or taken from you."
LIMITS = {"bytes": UPLOAD_BYTES, "files": MOST_FILES, "too_large": TOO_LARGE, "too_many": TOO_MANY}


def import_page(
    request: TeacherRequest, template: str, school_class: SchoolClass, read: Reader, **context: Any
) -> HttpResponse:
    if request.method != "POST":
        return render(
            request, template, {"school_class": school_class, "limits": LIMITS, **context}
        )
    preview: dict[str, Any] = {}
    try:
        uploads = _uploads(request)
        digest = sha256(" ".join(each.name + each.digest for each in uploads).encode()).hexdigest()
        # Answers about another file, and above all its confirmation, do not carry over.
        answers = request.POST.dict() if request.POST.get("digest") == digest else {}
        reading = Reading(uploads, Choices(answers), is_confirmed="confirm" in answers)
        preview |= {"digest": digest, "reading": reading}
        plan = read(reading)
        if reading.is_confirmed:
            return _confirmed(request, school_class, plan)
        preview["plan"] = planned = plan()
        if planned.assignment and planned.changes_problems:
            preview["reached"] = others_reached(
                planned.assignment.paper, school_class, request.user
            )
    except UnreadableError as error:
        preview["error"] = str(error)
    return render(request, "intake/preview.html", preview)


def _uploads(request: TeacherRequest) -> list[Upload]:
    files: list[tuple[str, IO[bytes]]] = [(f.name or "", f) for f in request.FILES.getlist("files")]
    pasted = request.POST.get("pasted", "")
    if not (files or pasted.strip()):
        raise UnreadableError("Choose a file, or paste something.")
    return received(files or [("", BytesIO(pasted.encode("utf-8-sig")))])


def _confirmed(
    request: TeacherRequest, school_class: SchoolClass, make_plan: Callable[[], Plan]
) -> HttpResponse:
    """It is announced only once it is committed, since that is where a full disk shows."""
    ledger = Ledger()
    with ledger.files_removed_on_failure(), transaction.atomic():
        # Uploads and deletions take turns, so that each sees what the one before it did.
        taught = list(request.user.classes.select_for_update(of=["self"]).order_by("pk"))
        plan = make_plan()
        is_stored = plan.assignment and plan.assignment.pk
        is_deleted = is_stored and plan.assignment not in school_class.assignments.all()
        if is_deleted or school_class not in taught:
            raise UnreadableError(GONE)
        summary = plan.store(ledger)
        if ledger.made or ledger.changed:
            school_class.imports.create(
                assignment=plan.assignment,
                summary=summary[:500],
                made=dict(ledger.made),
                changed=ledger.changed,
            )
            log.note(request.user, f"Imported. {summary}", school_class)
    messages.success(request, summary)
    return HttpResponseClientRedirect((plan.assignment or school_class).get_absolute_url())
