"""Changing stored pages."""

from collections.abc import Sequence
from io import BytesIO
from uuid import uuid4

from django.core.files.base import ContentFile
from PIL import Image

from tutor.scans.models import Page, Scan


def turn(page: Page) -> None:
    """A quarter turn clockwise. It gets a new name, so that no browser shows the old picture."""
    old, turned = page.image.name or "", BytesIO()
    image = Image.open(BytesIO(page.read())).transpose(Image.Transpose.ROTATE_270)
    image.save(turned, "JPEG", quality=90)
    new, storage = f"pages/{uuid4().hex}.jpg", page.image.storage
    try:
        page.image = storage.save(new, ContentFile(turned.getvalue()))
        page.save()
    except BaseException:
        storage.delete(new)  # On a full disk, it is there but empty.
        raise
    storage.delete(old)


def split(scan: Scan, starts: Sequence[int]) -> None:
    """A new scan, with no student yet, begins at each of these pages."""
    source, parts, label = scan, [], Scan._meta.label
    for number, start in enumerate(starts, start=2):
        part = Scan.objects.create(assignment=scan.assignment, name=_part(scan.name, number))
        source.pages.filter(pk__gte=start).update(scan=part)
        source = part
        parts.append(part.pk)
    for record in scan.assignment.imports.all():
        if scan.pk in record.made.get(label, ()):  # Undoing it must still take back every page.
            record.made[label] += parts
            record.save(update_fields=["made"])
    # Its draft was of all the pages, and a worker that is still reading them must store nothing.
    # So its tries go on counting: they are how that worker's claim is told from the next.
    unread = {"draft": "", "state": Scan.State.OPEN, "trouble": ""}
    Scan.objects.filter(pk=scan.pk).update(name=_part(scan.name, 1), **unread)


def _part(name: str, number: int) -> str:
    return f"{name[-480:]}, part {number}"
