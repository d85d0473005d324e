"""Importing pages: all of one student's make one scan, and a page is never stored twice."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from uuid import uuid4

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.models import QuerySet

from tutor.assignments.models import Assignment
from tutor.classes.models import Student
from tutor.intake.files.pictures import Picture
from tutor.intake.formats.work import Script
from tutor.intake.plans.authors import Author, Authors
from tutor.intake.plans.ledger import Ledger
from tutor.scans.models import Page, Scan


@dataclass(frozen=True)
class Bundle:
    author: Author
    script: Script
    is_new: bool
    is_asked: bool
    """Whether the question of whose it is goes beside it, having not been put already."""


def bundles_of(
    scripts: Iterable[Script], authors: Authors, met: set[Author], assignments: QuerySet[Assignment]
) -> list[Bundle]:
    stored = set(
        Page.objects.filter(scan__assignment__in=assignments).values_list("digest", flat=True)
    )
    bundles = []
    for script in scripts:
        if author := authors.of(script.author, script.where, unanswered="Choose later"):
            digests = set(map(_digest, script.pictures))
            is_new = not digests <= stored
            bundles.append(Bundle(author, script, is_new, author not in met))
            met = met | {author} if is_new else met
            stored |= digests
    return bundles


def store_bundles(
    bundles: Iterable[tuple[Bundle, Assignment, Student | None]], ledger: Ledger
) -> None:
    scans: dict[object, Scan] = {}
    for bundle, assignment, student in bundles:
        script = bundle.script
        fresh = Scan(assignment=assignment, student=student, name=script.where[-500:])
        scan = ledger.add(scans.setdefault((assignment, student or bundle.author), fresh))
        scan.draft = f"{scan.draft}\n{script.draft}".strip()
        scan.save()
        for picture in script.pictures:
            ledger.files.append(name := f"pages/{uuid4().hex}.jpg")
            image = default_storage.save(name, ContentFile(picture.full))
            scan.pages.create(image=image, digest=_digest(picture))


def meet_pages(
    bundles: Iterable[Bundle], assignments: QuerySet[Assignment], ledger: Ledger
) -> None:
    digests = [_digest(each) for bundle in bundles for each in bundle.script.pictures]
    scans = Scan.objects.filter(assignment__in=assignments, pages__digest__in=digests)
    ledger.meet(Scan, scans.values_list("pk", flat=True))


def _digest(picture: Picture) -> str:
    return sha256(picture.origin.encode()).hexdigest()
