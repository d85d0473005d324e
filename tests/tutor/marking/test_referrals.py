"""The model queue, with a scripted model. tests/system has the real worker."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

import correction
from correction import Assistant, ModelError
from tests.correction.assisted.scripted import ASTRAY, BAKERY, MENDED, RIGHT, Scripted, told
from tests.helpers import run_jobs, standing
from tutor.marking import broker
from tutor.marking.models import Decision, Referral, Result
from tutor.marking.outcomes import Standing
from tutor.marking.planning import enqueue
from tutor.marking.referrals import Desk

WORK = ASTRAY.replace(" | ", "\n")


@pytest.fixture(autouse=True)
def problem(assignment, monkeypatch):
    monkeypatch.setattr("django.db.close_old_connections", lambda: None)  # A test has only one.
    broker.connect()
    return assignment.paper.problems.create(position=3, label="3", text=BAKERY, answer="800")


@pytest.fixture
def left_open(submit):
    submission = submit(WORK, problem="3")
    run_jobs()
    return submission


def serve(model):
    desk = Desk(Assistant(model))
    desk.sweep()
    for referral in Referral.objects.all():
        desk.run(referral.pk)


def page(client, record):
    return client.get(record.get_absolute_url()).text


def lapse():
    Referral.objects.update(leased_until=timezone.now() - timedelta(seconds=1))


def test_only_what_is_left_open_is_referred(submit, left_open):
    submit("3x - 2 = 12\n3x = 14")
    run_jobs()
    assert Referral.objects.get().result.submission == left_open


def test_the_exact_result_shows_while_the_model_is_awaited(client, assignment, left_open):
    assert "language model" not in page(client, assignment)
    Desk(Assistant(Scripted(RIGHT))).sweep()
    assert standing(left_open) is Standing.FLAGGED
    assert "Checking has finished" in page(client, assignment)
    assert "is looking at 1 solution" in page(client, assignment)
    lapse()
    assert "language model" not in page(client, assignment)


def test_the_models_result_is_shown_and_the_exact_one_is_kept(client, left_open):
    model = Scripted(RIGHT)
    serve(model)
    assert (standing(left_open), Result.objects.get().status) == (Standing.CORRECTED, "flagged")
    assert "A language model, scripted, helped" in page(client, left_open)
    assert not any("José" in told(request) for request in model.requests)


def test_what_a_classmate_mends_is_referred_only_for_a_second_opinion(submit, left_open):
    submit(MENDED.replace(" | ", "\n"), student="Zoë", problem="3")
    run_jobs()
    result = Referral.objects.get().result
    assert (result.submission, result.status, result.basis) == (left_open, "corrected", "likely")


def test_identical_solutions_and_repeated_messages_ask_once(submit, left_open):
    twin, model = submit(WORK, student="Zoë", problem="3"), Scripted(RIGHT)
    run_jobs()
    serve(model)
    serve(model)
    assert (standing(twin), len(model.batches)) == (Standing.CORRECTED, 1)


def test_a_twin_that_an_earlier_model_could_not_help_is_asked_about_afresh(submit, left_open):
    Referral.objects.update(state="done", leased_until=timezone.now())
    twin = submit(WORK, student="Zoë", problem="3")
    run_jobs()
    serve(Scripted(RIGHT))
    assert standing(twin) is Standing.CORRECTED


def test_trouble_is_shown_and_the_model_can_be_asked_again(client, assignment, left_open):
    def down(request):
        raise ModelError("The model server could not be reached.")

    serve(Scripted(down))
    assert standing(left_open) is Standing.FLAGGED
    for record in (assignment, left_open):
        assert "The model server could not be reached." in page(client, record)
    client.post(reverse("retry", args=[assignment.pk]))
    serve(Scripted(RIGHT))
    assert standing(left_open) is Standing.CORRECTED


def test_a_decided_solution_is_not_referred(left_open):
    Decision.objects.create(submission=left_open, status="correct")
    model = Scripted(RIGHT)
    serve(model)
    assert model.requests == []


def test_an_answer_that_comes_after_the_key_changed_is_not_stored(problem, left_open):
    def edit_meanwhile(request):
        if problem.answer == "800":
            problem.answer = "801"
            problem.save()
            enqueue(problem.paper)
            run_jobs()
        return RIGHT

    serve(Scripted(edit_meanwhile))
    assert (standing(left_open), Referral.objects.get().state) == (Standing.FLAGGED, "open")


@pytest.mark.parametrize(("tries", "outcome"), [(1, Standing.CORRECTED), (3, Standing.FLAGGED)])
def test_a_dead_workers_referral_is_taken_up_again_but_not_for_ever(left_open, tries, outcome):
    Referral.objects.update(state="running", tries=tries)
    lapse()
    serve(Scripted(RIGHT))
    assert standing(left_open) is outcome


def test_the_model_is_given_the_evidence_that_the_exact_check_had(problem, submit, monkeypatch):
    problem.reference = "160 × 5 = 800"
    problem.save()
    calls, correct = [], correction.correct

    def leaving_it_open(problem, steps, **evidence):
        if steps[0] != "No idea":
            return correct(problem, steps, **evidence)
        calls.append((problem, evidence["classmates"], evidence["model"] is not None))
        return correction.Result(status=correction.Status.UNSURE, is_open=True)

    monkeypatch.setattr(correction, "correct", leaving_it_open)
    submit("No idea", problem="3")
    submit(MENDED.replace(" | ", "\n"), student="Zoë", problem="3")
    run_jobs()
    serve(Scripted(RIGHT))
    given, classmates, _ = calls[-1]
    assert (given.reference, classmates) == (("160 × 5 = 800",), (tuple(MENDED.split(" | ")),))
    assert (given, classmates, False) in calls
    assert (given, classmates, True) in calls
