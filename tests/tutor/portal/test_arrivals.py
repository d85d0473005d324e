"""Work that arrives a student at a time does not keep its classmates in the queue."""

from datetime import timedelta

import pytest
from django.db.models import F

from tests.helpers import run_jobs
from tests.tutor.portal.pupil import RIGHT, UNCLEAR, Pupil
from tutor.classes.models import Student
from tutor.marking import arrivals
from tutor.marking.models import Job, Settling
from tutor.marking.planning import enqueue

OTHER_WAYS = [RIGHT, "x - 2 = 4\nx = 6", "3x = 18\nx = 6"]


@pytest.fixture
def arrive(opening, school_class):
    def arrive(text):
        student = Student.objects.create(name=f"Pupil {Student.objects.count()}")
        school_class.enrolments.create(student=student)
        pupil = Pupil(opening, student.name).enter()
        pupil.hand_in(text)
        wait(0)
        return pupil

    return arrive


def wait(seconds):
    ago = timedelta(seconds=seconds)
    Settling.objects.update(last_at=F("last_at") - ago, holding_since=F("holding_since") - ago)
    run_jobs()
    arrivals.sweep()
    run_jobs()


def test_classmates_are_checked_again_only_when_arrivals_end(arrive, assignment):
    unclear = arrive(UNCLEAR)
    alone = unclear.work().result.created_at
    arrive(OTHER_WAYS[0])
    assert (unclear.work().result.created_at, Job.objects.get().state) == (alone, "held")

    wait(31)
    second = unclear.work().result
    assert (second.is_alone, Job.objects.exists()) == (False, False)
    for text in OTHER_WAYS[1:]:
        arrive(text)
        wait(31)
    assert unclear.work().result.created_at == second.created_at

    wait(1801)
    assert unclear.work().result.evidence_hash != second.evidence_hash
    assert (Settling.objects.count(), enqueue(assignment.paper)) == (0, 0)


def test_a_steady_stream_does_not_hold_work_for_ever(arrive):
    arrive(UNCLEAR)
    for _ in range(7):
        assert Job.objects.exists()
        arrive(RIGHT)
        wait(29)
    assert not Job.objects.exists()


def test_nothing_waits_once_everyone_has_handed_in(opening, assignment):
    for name, text in (("José", UNCLEAR), ("Zoë", RIGHT), ("Amara", RIGHT)):
        Pupil(opening, name).enter().hand_in(text)
    wait(0)
    assert (Job.objects.count(), Settling.objects.count(), enqueue(assignment.paper)) == (0, 0, 0)
