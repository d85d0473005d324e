"""The one flow of every import: drop the file, see a preview, confirm.

The browser sends the file again with each change and with the confirmation. So nothing is kept
on the server until then, and there is no draft to expire.
"""

from collections.abc import Callable
from hashlib import sha256
from io import BytesIO
from typing import IO, Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRedirect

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
from tutor.intake.plans.ledger import hashed
from tutor.intake.reading import Reading
from tutor.intake.storing import store
from tutor.intake.troubles import UnreadableError
from tutor.pages import TeacherRequest
from tutor.sharing import others_reached

Reader = Callable[[Reading], Callable[[], Plan]]
"""Reading is slow and planning needs the database, so only the second is done under a lock."""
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
        # Nor do those from before another import, which may have added the same students.
        seen = _imports_so_far(school_class)
        if is_overtaken := answers.get("seen", seen) != seen:
            answers = {}
        reading = Reading(uploads, Choices(answers), is_confirmed="confirm" in answers)
        preview |= {
            "digest": digest,
            "seen": seen,
            "is_overtaken": is_overtaken,
            "reading": reading,
        }
        plan = read(reading)
        if reading.is_confirmed:
            stored, summary = store(plan, school_class, request.user, _source(uploads))
            messages.success(request, summary)
            return HttpResponseClientRedirect(
                (stored.assignment or school_class).get_absolute_url()
            )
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


def _imports_so_far(school_class: SchoolClass) -> str:
    return hashed(list(school_class.imports.values_list("pk", flat=True)))


def _source(uploads: list[Upload]) -> str:
    if len(uploads) > 1:
        return f"{len(uploads):,} files"
    return uploads[0].name[-200:] or "Pasted text"
