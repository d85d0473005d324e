"""Giving a problem a picture. It is re-encoded as a scan is, and under the same limits."""

from hashlib import sha256
from io import BytesIO

from PIL import Image

from tutor.assignments.models import Problem
from tutor.intake.files.pictures import Photo
from tutor.intake.files.uploads import TOO_LARGE, UPLOAD_BYTES, Upload
from tutor.intake.troubles import UnreadableError
from tutor.pictures.models import ALT_CHARACTERS, Picture

MOST_PICTURES = 6
TOO_MANY = f"A problem can hold up to {MOST_PICTURES} pictures."
UNDESCRIBED = "A diagram for this problem"


def add_picture(problem: Problem, content: bytes, alt: str) -> Picture:
    """Raises UnreadableError."""
    return attach(problem, encoded(content), alt)


def encoded(content: bytes) -> bytes:
    """As it would be stored. This is the slow part, so do it before taking a lock."""
    if len(content) > UPLOAD_BYTES:
        raise UnreadableError(TOO_LARGE)
    return Photo(Upload("", content)).full


def digest_of(jpeg: bytes) -> str:
    return sha256(jpeg).hexdigest()


def attach(problem: Problem, jpeg: bytes, alt: str) -> Picture:
    """One that the problem holds already is not added again."""
    if held := problem.pictures.filter(digest=digest_of(jpeg)).first():
        return held
    if problem.pictures.count() >= MOST_PICTURES:
        raise UnreadableError(TOO_MANY)
    width, height = Image.open(BytesIO(jpeg)).size
    return Picture.objects.create(
        problem=problem,
        content=jpeg,
        digest=digest_of(jpeg),
        alt=" ".join(alt.split())[:ALT_CHARACTERS] or UNDESCRIBED,
        width=width,
        height=height,
    )
