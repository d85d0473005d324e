"""Drafts, retries and codes go wherever a student's other data goes."""

import json
from datetime import date, timedelta
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from tests.tutor.intake.making import photo
from tests.tutor.portal.pupil import RIGHT, WRONG, change
from tutor import deletion, sharing
from tutor.classes import students
from tutor.portal.models import Code, Draft, Receipt, Visit
from tutor.privacy.dossier import dossier
from tutor.privacy.retention import OldWork
from tutor.retries.models import Exercise, Retry
from tutor.scans.models import Scan

KINDS = (Code, Visit, Draft, Retry, Exercise, Scan)


@pytest.fixture
def busy(jose, opening):
    change(opening, is_practice=True)
    jose.send(WRONG, "first")
    jose.send(RIGHT, "retry")
    jose.send("x = 1000", "fresh")
    jose.write("not sent yet", "2")
    jose.client.post(jose.at("2", "photo/"), {"photo": SimpleUploadedFile("a.jpg", photo())})
    assert all(kind.objects.exists() for kind in KINDS)
    return jose


def test_an_export_has_them(busy, teacher):
    archive = ZipFile(dossier(busy.student, teacher.classes.all()))
    record = json.loads(archive.read("student.json"))
    first, retry = record["submissions"]
    assert [each["secret"] for each in record["codes"]] == [busy.code.secret]
    assert [each["text"] for each in record["drafts"]] == ["not sent yet"]
    assert (retry["text"], retry["retry"]["had_help"]) == (RIGHT, False)
    assert first["exercise"]["tries"][0]["steps"] == ["x = 1000"]
    assert record["scans"][0]["pages"][0] in archive.namelist()
    assert b"not sent yet" in archive.read("work.html")


def test_deleting_a_student_from_one_class_deletes_them(busy, teacher):
    busy.hand_in()
    busy.write("again", kind="fresh")
    teacher.classes.create(name="9C").enrolments.create(student=busy.student)
    deletion.delete_enrolment(busy.code.enrolment)
    assert [kind for kind in (*KINDS[1:], Receipt) if kind.objects.exists()] == []
    assert not Code.objects.filter(secret=busy.code.secret).exists()


def test_retention_spares_a_recent_draft_and_takes_an_old_one(jose, assignment):
    jose.write(RIGHT)
    type(assignment).objects.update(set_on=date(2001, 1, 1))
    OldWork.older_than(1).delete(None)
    assert Draft.objects.update(saved_at=timezone.now() - timedelta(days=99)) == 1
    OldWork.older_than(1).delete(None)
    assert not Draft.objects.exists()


def test_they_follow_a_paper_and_a_student_that_are_copied(busy, teacher, colleague, assignment):
    home = teacher.classes.create(name="9C")
    home.assignments.create(paper=assignment.paper)
    home.enrolments.create(student=busy.student)
    home.teachers.add(colleague)
    sharing.set_teachers(home, [colleague])
    assignment.refresh_from_db()
    draft = Draft.objects.get()
    assert (
        draft.problem.paper
        == draft.photo.problem.paper
        == assignment.paper
        != home.assignments.get().paper
    )
    assert "not sent yet" in busy.sees()
    assert "You have put it right" in busy.sees()


def test_merging_two_records_keeps_the_later_draft(jose, zoe):
    zoe.write("earlier")
    zoe.write("only hers", "2")
    jose.write("later")
    students.merge(zoe.student, jose.student)
    assert sorted(jose.student.drafts.values_list("text", flat=True)) == ["later", "only hers"]


def test_deleting_a_solution_does_not_let_its_retry_count(busy):
    deletion.delete_submission(busy.work())
    assert not busy.student.submissions.exists()


def test_a_problem_cannot_be_deleted_from_under_a_colleagues_class(
    jose, client, teacher, colleague, assignment
):
    jose.write(RIGHT)
    own = teacher.classes.create(name="9C").assignments.create(paper=assignment.paper)
    assignment.school_class.teachers.set([colleague])
    url = f"/assignments/{own.pk}/problems/{Draft.objects.get().problem_id}/delete/"
    assert (client.post(url).status_code, Draft.objects.count()) == (302, 1)
