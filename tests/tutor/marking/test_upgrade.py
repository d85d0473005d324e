"""Work that an earlier engine checked. tests/system has a released backup and real workers."""

from contextlib import nullcontext
from dataclasses import replace

import pytest
from django.urls import reverse

import correction
from analytics.findings import Place, works_in
from correction import Assistant, Basis, Status, StepResult, Verdict
from tests.correction.assisted.scripted import ASTRAY, BAKERY, MENDED, RIGHT, Scripted
from tests.helpers import run_jobs, standing, store
from tests.tutor.review.deciding import form_on, fresh, send
from tutor.exports.feedback import Level, feedback_for
from tutor.language_model.plan import Plan
from tutor.marking import broker, dispatch, jobs, upgrading
from tutor.marking.hand_in import WrittenSolution, hand_in
from tutor.marking.markbook import markbook_for
from tutor.marking.models import Decision, Job, Referral, Result, Submission
from tutor.marking.outcomes import Standing
from tutor.marking.planning import enqueue
from tutor.marking.referrals import Desk
from tutor.workers.supervising import model_worker

SOLVED, SLIPPED = "3x - 6 = 12\nx = 6", "3x - 2 = 12\nx = 14/3"
WRONG, SOUND = (work.replace(" | ", "\n") for work in (ASTRAY, MENDED))


@pytest.fixture(autouse=True)
def word_problem(assignment):
    broker.connect()
    return assignment.paper.problems.create(position=3, label="3", text=BAKERY, answer="800")


@pytest.fixture
def upgrade(monkeypatch):
    """To an engine that differs from this one by `changes` to each result."""
    correct = correction.correct

    def upgrade(**changes):
        monkeypatch.setattr(correction, "VERSION", correction.VERSION + "+")
        monkeypatch.setattr(
            correction, "correct", lambda *args, **more: replace(correct(*args, **more), **changes)
        )

    return upgrade


def misjudge(submission, status):
    """Finish its job as an engine with a fault might have."""
    steps = (StepResult(verdict=Verdict.RIGHT),) * len(submission.steps)
    store(submission, correction.Result(status=status, basis=Basis.PROVED, steps=steps))
    return submission


def recheck():
    upgrading.sweep()
    run_jobs()
    assert not any(result.is_old for result in Result.objects.all())


def each_step():
    """Stop before the re-checks are planned, and then after every job."""
    yield
    upgrading.sweep()
    yield
    while job := Job.objects.filter(state=Job.State.WAITING).order_by("pk").first():
        jobs.run(job.pk)
        yield


def work_through(delivered):
    """As one worker would, by the real broker. Gives the solutions in the order of checking."""
    done = []
    while dispatch.sweep() or (messages := delivered()):
        for (pk,) in messages:
            job = Job.objects.filter(pk=pk).first()
            jobs.run(pk)
            if job and not Job.objects.filter(pk=pk).exists():
                done.append(job.submission)
    return done


def serve(model):
    desk = Desk(Assistant(model))
    desk.sweep()
    for referral in Referral.objects.all():
        desk.run(referral.pk)
    return model


def page(client, record):
    return client.get(record.get_absolute_url()).text


def marks(assignment, *, with_drafts):
    found = feedback_for(assignment, Level.HINT, with_drafts=with_drafts)
    return [each.total.value for each in found if each.total]


def test_a_draft_is_checked_again_once(submit, upgrade):
    draft = misjudge(submit(SLIPPED), Status.CORRECT)
    upgrade()
    recheck()
    assert standing(draft) is Standing.CORRECTED
    upgrading.sweep()
    assert not Job.objects.exists()


def test_drafts_show_as_they_were_all_through_both_passes(submit, upgrade, assignment, client):
    def shown():
        cells = markbook_for(assignment).cells
        places = [(x.finding.place, x.finding.is_mended) for x in works_in(Submission.objects)]
        return [x.outcome.standing for x in cells], places, marks(assignment, with_drafts=True)

    taught = submit(WRONG, problem="3")
    submit(WRONG, "Amara", problem="3")
    submit(SOUND, "Zoë", problem="3")
    run_jobs()
    assert standing(taught) is Standing.CORRECTED
    stored = Result.objects.order_by("submission").values_list("evidence_hash", "output")
    before, results = shown(), list(stored.all())
    upgrade()
    for _ in each_step():
        assert shown() == before
        assert "<progress" not in page(client, assignment)
    assert list(stored.all()) == results
    assert not any(result.is_old for result in Result.objects.all())


def test_what_only_the_old_engine_found_right_stops_being_evidence(submit, upgrade):
    taught = submit(WRONG, problem="3")
    submit(SOUND, "Zoë", problem="3")
    run_jobs()
    upgrade(status=Status.UNSURE)
    recheck()
    assert Result.objects.get(submission=taught).is_alone
    assert not Job.objects.exists()


def test_an_old_proof_is_not_approved_unread(submit, upgrade, assignment, client):
    draft = submit(SOLVED)
    run_jobs()
    upgrade()
    for _ in ("with no job yet", "with one"):
        client.post(reverse("approve-proved", args=[assignment.pk]))
        assert not Decision.objects.exists()
        assert "will check 1 of these drafts again" in page(client, assignment)
        assert "will check it again" in page(client, draft)
        assert "1 to check again" in client.get(reverse("status")).text
        upgrading.sweep()
    run_jobs()
    assert "upgraded" not in page(client, assignment) + page(client, draft)
    client.post(reverse("approve-proved", args=[assignment.pk]))
    assert Decision.objects.get().submission == draft


def test_a_recheck_that_fails_leaves_the_draft_to_be_read(submit, upgrade, assignment, client):
    draft = submit(SOLVED)
    run_jobs()
    upgrade(timed_out=True)
    upgrading.sweep()
    run_jobs()
    upgrading.sweep()
    assert (standing(draft), Job.objects.get().has_failed) == (Standing.CORRECT, True)
    assert markbook_for(assignment).to_read == 1
    assert "could not check it again" in page(client, draft)
    upgrade()
    client.post(reverse("retry", args=[assignment.pk]))
    run_jobs()
    assert markbook_for(assignment).proved_drafts == [draft]


def test_a_problem_that_the_teacher_took_over_is_left_to_them(submit, upgrade, assignment):
    submit(SOLVED)
    run_jobs()
    assignment.paper.problems.update(teacher_marked=True)
    upgrade()
    upgrading.sweep()
    markbook = markbook_for(assignment)
    assert (Job.objects.count(), markbook.to_recheck, markbook.to_read) == (0, 0, 1)


def test_a_new_key_voids_a_draft_that_awaits_its_recheck(submit, upgrade, assignment):
    draft = submit(SOLVED)
    run_jobs()
    upgrade()
    upgrading.sweep()
    assignment.paper.problems.update(answer="x = 7")
    enqueue(assignment.paper)
    assert standing(draft) is Standing.WAITING
    assert Job.objects.get().lane != Job.BACKGROUND


# Behind new work


def test_rechecks_are_planned_in_batches_with_the_latest_lesson_first(
    submit, upgrade, assignment, monkeypatch
):
    latest = submit(SOLVED)
    earlier = assignment.school_class.assignments.create(
        paper=assignment.paper, set_on="2020-01-01"
    )
    hand_in(earlier, [WrittenSolution(latest.student, latest.problem, SOLVED)])
    run_jobs()
    upgrade()
    monkeypatch.setattr(upgrading, "BATCH", 1)
    monkeypatch.setattr(dispatch, "WINDOW", 0)
    upgrading.sweep()
    upgrading.sweep()
    assert Job.objects.get().submission == latest
    run_jobs()
    recheck()


def test_another_teachers_new_work_overtakes_rechecks_that_were_already_sent(
    submit, upgrade, assignment, colleague, delivered
):
    old = [submit(SOLVED), submit(SLIPPED, "Zoë")]
    run_jobs()
    upgrade()
    upgrading.sweep()
    dispatch.sweep()
    theirs = colleague.classes.create(name="7A").assignments.create(paper=assignment.paper)
    new = hand_in(theirs, [WrittenSolution(old[0].student, old[0].problem, "x = 6")])
    assert work_through(delivered) == new + old


def test_late_work_waits_only_for_the_classmates_that_it_needs(submit, upgrade, delivered):
    other, classmate = submit(SOLVED), submit(SOUND, "Zoë", problem="3")
    run_jobs()
    upgrade()
    late = submit(WRONG, problem="3")
    jobs.run(late.job.pk)
    assert Job.objects.get(lane=Job.BACKGROUND).submission == other
    assert work_through(delivered) == [classmate, late, other]
    assert standing(late) is Standing.CORRECTED


def test_a_second_pass_that_was_waiting_at_the_upgrade_gets_its_classmates(submit, upgrade):
    taught, right = submit(WRONG, problem="3"), submit(SOUND, "Zoë", problem="3")
    for each in (taught, right):
        jobs.run(each.job.pk)
    assert not Job.objects.get().is_alone
    upgrade()
    run_jobs()
    assert standing(taught) is Standing.CORRECTED
    assert not Job.objects.exists()


# Decisions


@pytest.mark.parametrize(
    ("text", "was", "mark", "place", "now"),
    [
        (SLIPPED, Status.CORRECT, 1, Place.RIGHT, "Mended"),
        (SOLVED, Status.FLAGGED, 0, Place.UNKNOWN, "Correct"),
    ],
)
def test_an_approval_that_has_turned_is_shown_and_its_mark_still_counts(
    submit, upgrade, assignment, client, text, was, mark, place, now
):
    approved = misjudge(submit(text), was)
    send(client, approved)
    upgrade()
    for _ in each_step():
        assert marks(assignment, with_drafts=False) == [mark]
        assert standing(approved).name == was.name
        (work,) = works_in(Submission.objects)
        assert (work.finding.place, work.finding.is_draft) == (place, False)
    assert now in page(client, approved).partition("The new result")[2]
    records = (assignment, assignment.school_class)
    assert all("1 that you decided" in page(client, each) for each in records)
    assert markbook_for(assignment).proved_drafts == []

    send(client, approved, keep="")
    assert not any("that you decided" in page(client, each) for each in records)
    assert marks(assignment, with_drafts=False) == [mark]


@pytest.mark.parametrize(
    ("decision", "status"),
    [({"finding": "logical"}, Status.CORRECT), ({}, Status.UNSURE), ({}, Status.REFUSED)],
)
def test_the_teachers_own_finding_and_a_lost_verdict_are_not_brought_back(
    submit, upgrade, assignment, client, decision, status
):
    decided = submit(SOLVED)
    run_jobs()
    send(client, decided, **decision)
    before = Decision.objects.values().get()
    upgrade(status=status)
    recheck()
    assert Decision.objects.values().get() == before
    assert not fresh(decided).is_outdated
    assert "that you decided" not in page(client, assignment.school_class)


def test_withdrawing_a_decision_after_an_upgrade_needs_no_more_checking(submit, upgrade, client):
    taught = submit(WRONG, problem="3")
    submit(SOUND, "Zoë", problem="3")
    run_jobs()
    send(client, taught)
    upgrade()
    recheck()
    client.post(reverse("reopen", args=[taught.pk]))
    assert standing(taught) is Standing.CORRECTED


def test_a_page_from_before_the_verdict_turned_does_not_stand_by_it(submit, upgrade, client):
    approved = misjudge(submit(SOLVED), Status.FLAGGED)
    send(client, approved)
    upgrade()
    action, fields = form_on(client, approved.get_absolute_url())
    recheck()
    shown = client.post(action, fields | {"comment": "See me"}, follow=True).text
    assert "Not saved" in shown
    assert "See me" in shown
    assert fresh(approved).is_outdated


def test_seeing_the_new_result_keeps_the_comment(submit, upgrade, client):
    approved = misjudge(submit(SOLVED), Status.FLAGGED)
    send(client, approved, comment="Set out neatly")
    upgrade()
    recheck()
    client.post(reverse("reopen", args=[approved.pk]))
    send(client, approved)
    decision = fresh(approved).decision
    assert (decision.status, decision.comment) == (Status.CORRECT, "Set out neatly")


def test_the_assignment_refreshes_itself_until_its_drafts_are_checked_again(
    submit, upgrade, assignment, client
):
    submit(SOLVED)
    run_jobs()
    upgrade()
    assert "every 1s" in page(client, assignment)
    assert "Checking has finished" not in page(client, assignment)
    recheck()
    assert "every 1s" not in page(client, assignment)


# The language model


@pytest.fixture
def helped(submit):
    submission = submit(WRONG, problem="3")
    run_jobs()
    serve(Scripted(RIGHT))
    return submission


def test_a_models_opinion_is_kept_and_not_asked_for_again(helped, upgrade):
    upgrade()
    for _ in each_step():
        assert serve(Scripted(RIGHT)).requests == []
        assert standing(helped) is Standing.CORRECTED


@pytest.mark.parametrize(
    "changes",
    [{"is_open": False}, {"steps": (StepResult(verdict=Verdict.RIGHT, basis=Basis.PROVED),) * 9}],
    ids=["settled", "disproved"],
)
def test_an_opinion_gives_way_to_what_the_new_engine_knows(helped, upgrade, changes):
    upgrade(**changes)
    recheck()
    assert (standing(helped), Referral.objects.count()) == (Standing.FLAGGED, 0)


def test_what_only_the_new_engine_leaves_open_is_not_referred(submit, upgrade):
    misjudge(submit(WRONG, problem="3"), Status.CORRECT)
    submit(SOUND, "Zoë", problem="3")
    run_jobs()
    upgrade(is_open=True)
    recheck()
    assert not Referral.objects.exists()


def test_the_restart_for_an_upgrade_does_not_ask_again_what_failed(helped, upgrade, monkeypatch):
    Referral.objects.update(state=Referral.State.FAILED)
    upgrade()
    monkeypatch.setattr("tutor.workers.supervising.Supervisor.running", lambda *_: nullcontext())
    with model_worker(Plan(model="scripted")):
        recheck()
    assert Referral.objects.get().state == Referral.State.FAILED


def test_work_that_was_waiting_for_the_model_gets_its_one_turn(submit, upgrade):
    waiting = submit(WRONG, problem="3")
    run_jobs()
    upgrade()
    assert serve(Scripted(RIGHT)).requests == []
    recheck()
    serve(Scripted(RIGHT))
    assert standing(waiting) is Standing.CORRECTED


def test_the_same_work_has_the_hash_that_earlier_releases_gave_it(assignment, submit):
    assignment.paper.problems.update(mark_points=["B1 x = 6"], needs_working=True)
    assert fresh(submit("x = 6")).job.own_hash.startswith("1477f82c372e176a")
