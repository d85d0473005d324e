"""Changing a stored page."""

from io import BytesIO
from uuid import uuid4

from django.core.files.base import ContentFile
from PIL import Image

from tutor.scans.models import Page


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
