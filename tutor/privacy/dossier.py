"""Everything that is held about one student, as a zip to give to them or their parents."""

import json
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Model, QuerySet
from django.template.loader import render_to_string

from tutor.classes.models import SchoolClass, Student
from tutor.marking.marks import mark_for
from tutor.marking.models import Submission
from tutor.marking.outcomes import outcome_of
from tutor.pictures.models import Picture
from tutor.portal.models import Code
from tutor.scans.models import Page
from tutor.stacks.models import Cutout, Leftover
from tutor.stacks.pictures import picture_of

Record = dict[str, Any]


def dossier(student: Student, classes: QuerySet[SchoolClass]) -> IO[bytes]:
    """Of their time in these classes. `student.json` has every field; `work.html` is to read."""
    here = {"assignment__school_class__in": classes}
    enrolments = student.enrolments.filter(school_class__in=classes)
    drafts = student.drafts.filter(**here).select_related("assignment__paper", "problem")
    scans = student.scans.filter(**here)
    submissions = (
        student.submissions.filter(**here)
        .select_related("assignment__paper", "assignment__school_class", "problem__stem", "job")
        .select_related("result__referral", "decision__teacher")
        .prefetch_related("entries__teacher", "reversals__teacher", "problem__pictures")
        .order_by("assignment__set_on", "assignment", "problem", "pk")
    )
    pages = {f"pages/{each.pk}.jpg": each for each in Page.objects.filter(scan__in=scans)}
    cutouts = {f"boxes/{x.pk}.jpg": x for x in Cutout.objects.filter(page__scan__in=scans)}
    booklets = student.booklets.filter(layout__assignment__school_class__in=classes)
    leftovers = Leftover.objects.filter(booklet__in=booklets).exclude(image="")
    unplaced = {f"unplaced/{each.pk}.jpg": each for each in leftovers}
    record = _fields(student) | {
        "aliases": [_fields(each) for each in student.aliases.all()],
        "enrolments": [_fields(each) for each in enrolments],
        "submissions": [_work(each) for each in submissions],
        "codes": [_fields(each) for each in Code.objects.filter(enrolment__in=enrolments)],
        "drafts": [_fields(each) for each in drafts],
        "receipts": [_fields(each) for each in student.receipts.filter(**here)],
        "booklets": [_fields(each) for each in booklets],
        "boxes": [_fields(each) | {"file": name} for name, each in cutouts.items()],
        "unplaced_pages": [{"file": name, "reason": x.reason} for name, x in unplaced.items()],
        "scans": [
            _fields(scan) | {"pages": [name for name in pages if pages[name].scan_id == scan.pk]}
            for scan in scans
        ],
    }
    works = [(each, outcome_of(each), mark_for(each)) for each in submissions]
    context = {"student": student, "enrolments": enrolments, "works": works}
    context["pages"] = [*pages, *unplaced]
    context["drafts"] = [each for each in drafts if each.text]

    file = SpooledTemporaryFile(2**24)  # noqa: SIM115 (the response closes it)
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        text = json.dumps(record, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2)
        archive.writestr("student.json", text)
        archive.writestr("work.html", render_to_string("privacy/dossier.html", context))
        for name, page in pages.items():
            archive.writestr(name, page.read())
        for name, leftover in unplaced.items():
            archive.writestr(name, leftover.read())
        for name, cutout in cutouts.items():
            archive.writestr(name, picture_of(cutout, pin=cutout.pin))
        for picture in Picture.objects.filter(problem__in=submissions.values("problem")):
            archive.writestr(_path(picture), picture.read())
    file.seek(0)
    return file


def _work(submission: Submission) -> Record:
    result = getattr(submission, "result", None)
    found = {
        "result": result,
        "referral": getattr(result, "referral", None),
        **{x: getattr(submission, x, None) for x in ("decision", "retry", "exercise")},
    }
    return _fields(submission) | {
        "set_on": submission.assignment.set_on,
        "question": submission.problem.statement,
        "pictures": [{"file": _path(x), "alt": x.alt} for x in submission.problem.pictures.all()],
        **{name: each and _fields(each) for name, each in found.items()},
        "entries": [_fields(each) for each in submission.entries.all()],
        "reversals": [_fields(each) for each in submission.reversals.all()],
    }


def _path(picture: Picture) -> str:
    return f"pictures/{picture.pk}.jpg"


def _fields(row: Model) -> Record:
    """A record that it points to is given by its name."""
    values = {field.name: getattr(row, field.name) for field in row._meta.fields}
    return {name: str(x) if isinstance(x, Model) else x for name, x in values.items()}
