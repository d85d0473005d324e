"""The engine's last-resort clock, which a busy computer can run down."""

import pytest
from django.urls import reverse

import correction
from correction import Assistant, correct
from correction.records import budget
from tests.correction.assisted.scripted import ASTRAY, BAKERY, MENDED, RIGHT, Scripted
from tests.helpers import run_jobs, standing
from tutor.leases import MAX_TRIES
from tutor.marking import broker, jobs
from tutor.marking.models import Job, Referral, Result
from tutor.marking.outcomes import Standing
from tutor.marking.referrals import Desk

WRONG, SOUND = (work.replace(" | ", "\n") for work in (ASTRAY, MENDED))


@pytest.fixture(autouse=True)
def problem(assignment):
    assignment.paper.problems.filter(label="1").update(text=BAKERY, answer="800")


@pytest.fixture
def too_slow(monkeypatch, remembering_engine):
    """The real engine finds its clock run down, once for each text that is put in this list."""
    texts = []

    def timed(problem, steps, **evidence):
        with monkeypatch.context() as patch:
            if (text := "\n".join(steps)) in texts:
                texts.remove(text)
                patch.setattr(budget, "SECONDS", -1)
            return correct(problem, steps, **evidence)

    monkeypatch.setattr(correction, "correct", timed)
    return texts


def page(client, record):
    return client.get(record.get_absolute_url()).text


def test_the_lease_outlasts_the_engines_four_stages():
    assert jobs.LEASE.total_seconds() >= 4 * budget.SECONDS + 20


def test_a_time_out_says_so_and_is_tried_again(submit, too_slow, client):
    solution = submit(SOUND)
    too_slow.append(SOUND)
    jobs.run(solution.job.pk)
    assert standing(solution) is Standing.WAITING
    assert "took too long" in page(client, solution)
    run_jobs()
    assert standing(solution) is Standing.CORRECT
    assert "took too long" not in page(client, solution)


def test_three_time_outs_leave_a_failed_check_to_try_again(submit, too_slow, client, assignment):
    solution = submit(WRONG)
    too_slow += [WRONG] * MAX_TRIES
    run_jobs()
    assert standing(solution) is Standing.FAILED
    assert (Result.objects.count(), Referral.objects.count()) == (0, 0)
    for record in (assignment, solution):
        assert "took too long" in page(client, record)
        assert "Try again" in page(client, record)
    client.post(reverse("retry", args=[assignment.pk]))
    run_jobs()
    assert standing(solution) is Standing.FLAGGED


def test_an_identical_solution_gets_a_check_of_its_own(submit, too_slow):
    first, twin = submit(SOUND), submit(SOUND, "Zoë")
    too_slow += [SOUND] * MAX_TRIES
    run_jobs()
    assert (standing(first), standing(twin)) == (Standing.FAILED, Standing.CORRECT)


@pytest.mark.parametrize(("time_outs", "end"), [(1, Standing.CORRECTED), (3, Standing.FLAGGED)])
def test_the_class_waits_for_its_tries_and_no_longer(submit, too_slow, time_outs, end):
    wrong, _ = submit(WRONG), submit(SOUND, "Zoë")
    too_slow += [SOUND] * time_outs
    run_jobs()
    assert standing(wrong) is end
    assert not Job.objects.filter(state=Job.State.HELD).exists()


@pytest.mark.parametrize(("time_outs", "state"), [(1, "done"), (3, "failed")])
def test_a_time_out_on_the_way_to_the_model_is_not_its_answer(submit, too_slow, time_outs, state):
    submit(WRONG)
    run_jobs()
    too_slow += [WRONG] * time_outs
    broker.connect()
    model = Scripted(RIGHT)
    desk = Desk(Assistant(model))
    for _ in range(MAX_TRIES + 1):
        desk.sweep()
        desk.run(Referral.objects.get().pk)
    assert (Referral.objects.get().state, bool(model.requests)) == (state, state == "done")
