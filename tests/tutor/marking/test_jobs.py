import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.conf import settings
from django.urls import reverse
from django.utils import timezone

import correction
from correction import Status
from tests.helpers import run_jobs, standing
from tutor.classes.models import Student
from tutor.leases import MAX_TRIES
from tutor.marking import broker, dispatch, jobs
from tutor.marking.evidence import evidence_for
from tutor.marking.hand_in import WrittenSolution, hand_in
from tutor.marking.models import Job, Result, Submission
from tutor.marking.outcomes import Standing
from tutor.marking.planning import enqueue
from tutor.workers.models import Heartbeat

UNSURE = correction.Result(status=Status.UNSURE).as_json()


@pytest.fixture
def job(submit):
    return Job.objects.get(submission=submit("3x - 2 = 12\n3x = 14"))


def a_while_ago():
    return timezone.now() - timedelta(hours=1)


def die_while_running(job):
    claimed = jobs.claim(job.pk, "dead")
    jobs.take_back(alive=["another"])
    dispatch.sweep()
    return claimed


def test_a_message_holds_only_an_id_and_is_sent_on_commit(
    submit, delivered, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        submit("x = 6")
        assert delivered() == []
    assert delivered() == [[Job.objects.get().pk]]


def test_the_engines_output_is_stored_unchanged(job):
    run_jobs()
    expected = correction.correct(evidence_for(job.submission).problem, job.submission.steps)
    result = Result.objects.get()
    assert (result.output, result.engine_version) == (expected.as_json(), correction.VERSION)
    assert not Job.objects.exists()


def test_a_job_delivered_twice_is_claimed_once(job):
    assert jobs.claim(job.pk)
    assert jobs.claim(job.pk) is None


def test_a_dead_workers_job_is_sent_again(job, delivered):
    die_while_running(job)
    assert delivered() == [[job.pk]]


def test_a_job_that_may_have_killed_its_worker_goes_last(job, submit, delivered):
    other = submit("x = 6", student="Zoë").job
    die_while_running(job)
    assert delivered() == [[other.pk], [job.pk]]


def test_a_living_worker_keeps_its_job_until_its_lease_ends(job):
    jobs.claim(job.pk, "busy")
    jobs.take_back(alive=["busy"])
    assert Job.objects.get().state == Job.State.RUNNING
    Job.objects.update(leased_until=a_while_ago())
    jobs.take_back(alive=["busy"])
    assert Job.objects.get().state == Job.State.WAITING


def test_one_teachers_backlog_does_not_hold_up_anothers(assignment, django_user_model, delivered):
    problem, author = assignment.paper.problems.first(), Student.objects.first()
    hand_in(
        assignment,
        [WrittenSolution(author, problem, f"x = {n}") for n in range(5 * dispatch.WINDOW)],
    )
    other = django_user_model.objects.create_user("another").classes.create(name="7A")
    theirs = other.assignments.create(paper=assignment.paper)
    dispatch.sweep()
    (late,) = hand_in(theirs, [WrittenSolution(author, problem, "x = 6")])
    dispatch.sweep()
    assert delivered().index([Job.objects.get(submission=late).pk]) == dispatch.WINDOW


def test_the_page_says_when_no_worker_is_running(job, client, assignment):
    assert "Nothing is checking" in client.get(assignment.get_absolute_url()).text
    Heartbeat.objects.create(name="one", queue="checks")
    assert "Nothing is checking" not in client.get(assignment.get_absolute_url()).text


def test_a_worker_that_lost_its_lease_stores_nothing(job):
    slow = die_while_running(job)
    jobs.claim(job.pk)
    jobs.finish(slow, UNSURE)
    assert not Result.objects.exists()


def test_a_result_from_before_an_edit_is_not_stored(job, assignment):
    claimed = jobs.claim(job.pk)
    assignment.paper.problems.update(answer="6")
    enqueue(assignment.paper)
    jobs.finish(claimed, UNSURE)
    assert standing(job.submission) is Standing.WAITING


def test_a_solution_deleted_during_its_run_stores_nothing(job):
    claimed = jobs.claim(job.pk)
    job.submission.delete()
    jobs.finish(claimed, UNSURE)
    assert not Result.objects.exists()


def test_a_lost_message_is_sent_again_but_a_fresh_one_is_not(job, delivered):
    Job.objects.update(sent_at=a_while_ago())
    dispatch.sweep()
    dispatch.sweep()
    assert delivered() == [[job.pk]]


def test_a_message_that_is_still_queued_is_not_sent_again(job, delivered):
    dispatch.sweep()
    Job.objects.update(sent_at=a_while_ago())
    dispatch.sweep()
    assert delivered() == [[job.pk]]


def test_a_job_that_keeps_killing_workers_fails_visibly_and_can_be_retried(job, client, assignment):
    for _ in range(MAX_TRIES):
        die_while_running(job)
    assert "Try again" in client.get(assignment.get_absolute_url()).text

    client.post(reverse("retry", args=[assignment.pk]))
    run_jobs()
    assert Result.objects.get().submission == job.submission


def test_an_exception_fails_one_job_and_no_other(job, submit):
    other = submit("x = 6", student="Zoë")
    Submission.objects.filter(pk=job.submission_id).update(steps=7)
    run_jobs()
    assert standing(job.submission) is Standing.FAILED
    assert Result.objects.get().submission == other


def test_the_embedded_broker_keeps_only_undelivered_messages(delivered):
    with closing(sqlite3.connect(settings.DATA_DIR / "queue.sqlite3")) as database, database:
        database.execute("DELETE FROM kombu_message")  # Other tests leave some on the model queue.
    broker.send(1)
    delivered()
    broker.send(2)
    broker.forget_delivered()
    with closing(sqlite3.connect(settings.DATA_DIR / "queue.sqlite3")) as database:
        assert database.execute("SELECT count(*) FROM kombu_message").fetchone() == (1,)
    assert delivered() == [[2]]
