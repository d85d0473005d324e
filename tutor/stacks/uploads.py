"""The files of a stack: taking them in, and giving their pages back one at a time."""

from collections.abc import Iterator, Sequence
from shutil import copyfileobj
from tempfile import TemporaryFile
from uuid import uuid4
from zipfile import ZipFile

from django.core.files import File
from django.core.files.uploadedfile import UploadedFile

from tutor.assignments.models import Assignment
from tutor.intake.files.pdf import PdfPage, opened
from tutor.intake.files.pictures import SUFFIXES, Photo, Picture
from tutor.intake.files.uploads import MB, Upload, natural_order
from tutor.intake.troubles import UnreadableError
from tutor.stacks.models import Stack

MOST_BYTES, LARGEST_FILE, MOST_PAGES = 600 * MB, 200 * MB, 600
ACCEPTED = ",".join((".pdf", *SUFFIXES))
TOO_LARGE = (
    f"Send up to {MOST_BYTES // MB} MB at a time, in files of up to {LARGEST_FILE // MB} MB. "
    "Scanning at 200 dpi in grey is enough."
)


def in_order(files: Sequence["UploadedFile[bytes]"]) -> list["UploadedFile[bytes]"]:
    """Of their names, which is the order in which a phone took them."""
    return sorted(files, key=lambda file: natural_order(file.name or ""))


def store(assignment: Assignment, files: Sequence["UploadedFile[bytes]"]) -> Stack:
    sizes = [file.size or 0 for file in files]
    if not files:
        raise UnreadableError("Choose the copier's PDF, or some photos.")
    if sum(sizes) > MOST_BYTES or max(sizes) > LARGEST_FILE:
        raise UnreadableError(TOO_LARGE)
    files = in_order(files)
    stack = Stack(assignment=assignment, sources=[[x.name, _count(x)] for x in files])
    if stack.total > MOST_PAGES:
        raise UnreadableError(f"That is {stack.total} pages. Send up to {MOST_PAGES} at a time.")
    with TemporaryFile() as packed:
        with ZipFile(packed, "w") as archive:
            for place, file in enumerate(files):
                file.seek(0)
                with archive.open(str(place), "w") as member:
                    copyfileobj(file, member)
        stack.archive.save(f"{uuid4().hex}.zip", File(packed))
    return stack


def pictures_in(upload: Upload) -> list[Picture]:
    if upload.suffix in SUFFIXES:
        return [Photo(upload)]
    if upload.suffix != ".pdf":
        raise UnreadableError(f"{upload.name} is not a PDF, or a JPEG, PNG, HEIC or WebP picture.")
    try:
        with opened(upload) as pdf:
            return [PdfPage(upload, index) for index in range(len(pdf))]
    except UnreadableError as error:
        raise UnreadableError(f"{upload.name}: {error}") from error


def pages_left(stack: Stack) -> Iterator[tuple[str, Picture]]:
    """Each with words that say where in the upload it is."""
    skipped = len(stack.fates)
    with stack.archive.open() as file, ZipFile(file) as archive:
        for place, (name, count) in enumerate(stack.sources):
            if skipped < count:
                pictures = pictures_in(Upload(name, archive.read(str(place))))
                for index in range(skipped, count):
                    yield name + f", page {index + 1}" * (count > 1), pictures[index]
            skipped = max(skipped - count, 0)


def _count(file: "UploadedFile[bytes]") -> int:
    name = file.name or ""
    return len(pictures_in(Upload(name, file.read() if name.lower().endswith(".pdf") else b"")))
