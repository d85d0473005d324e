"""A photo in place of typing, and what a vision model reads in it."""

from uuid import uuid4

from django.core.files.base import ContentFile
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone

from tutor.intake.files.pictures import Photo
from tutor.intake.files.uploads import Upload
from tutor.intake.troubles import UnreadableError
from tutor.portal import drafts
from tutor.portal.models import Draft
from tutor.portal.refusals import Rate, RefusedError
from tutor.scans.models import Scan

MOST_BYTES = 12 * 2**20
TOO_LARGE = f"A photo can be up to {MOST_BYTES // 2**20} MB. Take a smaller one. Your work is safe."
RATE = Rate("photos", 30, 600, "That is a lot of photos. Your work is safe.")


def attach(draft: Draft, file: "UploadedFile[bytes] | None") -> None:
    """It is stored as any scan is: upright, and with no place or camera in it."""
    if file is None:
        raise RefusedError("Choose a photo first.", 400)
    RATE.spend(draft.student_id)
    try:
        picture = Photo(Upload("photo", file.read()))
        content = ContentFile(picture.full, f"{uuid4().hex}.jpg")
    except UnreadableError as error:
        raise RefusedError(f"{error} Use a JPEG, PNG, HEIC or WebP photo.", 400) from error
    with transaction.atomic():
        draft = detach(draft)
        draft.photo = Scan.objects.create(
            assignment_id=draft.assignment_id,
            student_id=draft.student_id,
            problem_id=draft.problem_id,
            name="The student's photo",
        )
        draft.photo.pages.create(image=content)
        draft.save(update_fields=["photo", "saved_at"])


@transaction.atomic
def detach(draft: Draft) -> Draft:
    """One that has been handed in stays with that attempt."""
    draft = drafts.stored(draft)
    if draft.photo and draft.photo.draft and draft.text.strip():
        draft.is_transcript = True
    Scan.objects.filter(drafts=draft, confirmed_at=None).delete()
    draft.photo, draft.saved_at = None, timezone.now()
    draft.save(update_fields=["photo", "is_transcript", "saved_at"])
    return draft


def use_transcript(draft: Draft) -> None:
    """It goes under whatever they have typed."""
    draft = drafts.stored(draft)
    if draft.photo and (lines := draft.photo.draft.strip()):
        if f"\n{lines}\n" not in f"\n{draft.text}\n":
            draft.text = drafts.within_limits(f"{draft.text.strip()}\n{lines}".strip())
        draft.version, draft.writer, draft.is_transcript = draft.version + 1, "", True
        draft.save()
