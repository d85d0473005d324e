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
from tutor.marking import broker, jobs
from tutor.marking.evidence import evidence_for
from tutor.marking.models import Job, Result, Submission
from tutor.marking.outcomes import Standing
from tutor.marking.planning import enqueue

UNSURE = correction.Result(status=Status.UNSURE).as_json()


@pytest.fixture
def job(submit):
    return Job.objects.get(submission=submit("3x - 2 = 12\n3x = 14"))


@pytest.fixture
def delivered():
    """Take every message from the real embedded broker, and give their arguments."""

    def delivered():
        with broker.app.connection_for_write() as connection:
            queue = broker.app.amqp.queues["stepmend"].bind(connection.default_channel)
            return [message.decode()[0] for message in iter(lambda: queue.get(no_ack=True), None)]

    broker.connect()
    delivered()
    return delivered


def a_while_ago():
    return timezone.now() - timedelta(hours=1)


def die_while_running(job):
    claimed = jobs.claim(job.pk)
    Job.objects.update(leased_until=a_while_ago())
    jobs.sweep()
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


def test_a_recall_sends_everything_again_with_the_suspect_last(job, submit, delivered):
    other = submit("x = 6", student="Zoë").job
    jobs.claim(job.pk)
    Job.objects.update(sent_at=timezone.now())
    jobs.recall()
    jobs.sweep()
    assert delivered() == [[other.pk], [job.pk]]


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
    jobs.sweep()
    jobs.sweep()
    assert delivered() == [[job.pk]]


def test_a_long_queue_that_is_moving_is_not_sent_again(job, submit, delivered):
    submit("x = 6", student="Zoë")
    Job.objects.update(sent_at=a_while_ago())
    jobs.run(job.pk)
    jobs.sweep()
    assert delivered() == []


def test_a_job_that_keeps_killing_workers_fails_visibly_and_can_be_retried(job, client, assignment):
    for _ in range(jobs.MAX_TRIES):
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
