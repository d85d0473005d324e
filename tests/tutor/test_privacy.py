import json
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse
from django.utils import timezone

from tests.helpers import run_jobs
from tutor.assignments.models import Assignment
from tutor.classes.models import Enrolment, SchoolClass, Student
from tutor.marking.hand_in import WrittenSolution, hand_in
from tutor.marking.models import Submission
from tutor.privacy import retention
from tutor.review import deciding

LONG_AGO = timezone.now() - timedelta(days=800)
LAST_YEAR = {"before": f"{timezone.now() - timedelta(days=365):%Y-%m-%d}"}


@pytest.fixture
def jose(submit, teacher, assignment, colleague):
    """He has decided work and a scan in 9B, and work in a colleague's class."""
    submission = submit("3x = 18\nx = 7")
    submit("x = 66", student="Zoë")
    run_jobs()
    deciding.decide([Submission.objects.get(pk=submission.pk)], teacher, comment="Check it")
    jose = submission.student
    jose.aliases.create(field="name", value="Pepe")
    jose.scans.create(assignment=assignment).pages.create(image=ContentFile(b"picture", "a.jpg"))
    other = colleague.classes.create(name="10A")
    other.enrolments.create(student=jose)
    theirs = other.assignments.create(paper=assignment.paper)
    hand_in(theirs, [WrittenSolution(jose, submission.problem, "x = 99")])
    return jose


@pytest.fixture
def old(assignment, submit):
    """The class, its assignment and its work are all over two years old."""
    submit("x = 6")
    SchoolClass.objects.update(created_at=LONG_AGO)
    Enrolment.objects.update(joined_on=LONG_AGO)
    Assignment.objects.update(set_on=LONG_AGO)
    Submission.objects.update(submitted_at=LONG_AGO)


def download(client, url):
    archive = ZipFile(BytesIO(client.get(url).getvalue()))
    return archive, json.loads(archive.read("student.json"))


def test_a_teacher_exports_a_student_from_their_own_classes(client, jose):
    archive, record = download(client, reverse("export-student", args=[jose.enrolments.first().pk]))
    (work,) = record["submissions"]
    assert (work["text"], work["decision"]["comment"]) == ("3x = 18\nx = 7", "Check it")
    assert work["result"]["output"]["first_wrong"] == 1
    assert archive.read(record["scans"][0]["pages"][0]) == b"picture"
    assert "Decided by ms-okafor. Check it" in archive.read("work.html").decode()
    assert "Zoë" not in json.dumps(record, ensure_ascii=False)


def test_an_export_has_every_kind_of_record_that_hangs_on_a_student(client, administrator, jose):
    def hanging_on(model):
        for relation in model._meta.related_objects:
            yield relation.get_accessor_name()
            yield from hanging_on(relation.related_model)

    assert "José" in client.post(reverse("find-student"), {"wanted": "pepe"}).text
    _, record = download(client, reverse("export-all-of", args=[jose.pk]))
    assert len(record["submissions"]) == 2
    exported = {*record, *record["submissions"][0], *record["scans"][0]}
    renamed = {
        "code": "codes", "booklet": "booklets", "cutout": "boxes", "cutouts": "boxes",
        "leftovers": "unplaced_pages", "retries": "retry",
    }  # fmt: skip
    assert {renamed.get(x, x) for x in hanging_on(Student)} - exported == {"job", "visits"}


def test_an_administrator_deletes_a_student_from_every_class(
    client, administrator, jose, django_capture_on_commit_callbacks
):
    image = jose.scans.get().pages.get().image
    with django_capture_on_commit_callbacks(execute=True):
        client.post(reverse("erase-student", args=[jose.pk]))
    assert [each.text for each in Submission.objects.all()] == ["x = 66"]
    assert (Student.objects.count(), image.storage.exists(image.name)) == (2, False)


def test_a_past_year_is_deleted_only_after_a_count(client, administrator, old):
    url = reverse("old-work", query=LAST_YEAR)
    assert "1 assignment, 1 solution and 1 whole class" in client.get(url).text
    assert Submission.objects.exists()
    client.post(url)
    assert [model.objects.count() for model in (SchoolClass, Student, Submission)] == [0, 0, 0]


def test_a_class_with_newer_work_loses_only_the_old_and_its_leavers(
    client, administrator, old, assignment
):
    new = assignment.school_class.assignments.create(paper=assignment.paper)
    Enrolment.objects.exclude(student__name__startswith="Amara").update(left_on=LONG_AGO)
    zoe = Student.objects.get(name__startswith="Zoë")
    hand_in(new, [WrittenSolution(zoe, assignment.paper.problems.first(), "x = 6")])
    client.post(reverse("old-work", query=LAST_YEAR))
    assert Assignment.objects.get() == new
    assert [each.name[:3] for each in Student.objects.all()] == ["Ama", "Zoë"]


def test_retention_deletes_work_as_it_grows_old_but_not_a_late_upload(client, administrator, old):
    retention.enforce()
    Submission.objects.update(submitted_at=timezone.now())
    url = reverse("old-work", query={"months": 24})
    assert "Nothing would be deleted" in client.get(url).text
    client.post(url)
    assert Submission.objects.update(submitted_at=LONG_AGO) == 1

    retention.enforce()
    assert not Student.objects.exists()
    assert "Deleted what was from before" in client.get(reverse("school-log")).text


@pytest.mark.parametrize("query", [{"months": 0}, {"before": "2999-01-01"}, {"before": "soon"}])
def test_a_senseless_limit_deletes_nothing(client, administrator, old, query):
    assert "errorlist" in client.post(reverse("old-work", query=query)).text
    assert Submission.objects.exists()
