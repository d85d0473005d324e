"""What a teacher can do with whatever a model says, and while it has yet to speak."""

from dataclasses import replace

import pytest
from django.urls import reverse

import correction
from correction import Assistant, Basis, ModelUse, Result, Status
from tests.correction.assisted.scripted import RIGHT, Scripted
from tests.helpers import store
from tests.tutor.review.deciding import WRONG, fresh, queue, send
from tutor.exports.feedback import Level, feedback_for
from tutor.marking import broker
from tutor.marking.models import Decision, Job, Referral
from tutor.marking.outcomes import outcome_of
from tutor.marking.referrals import Desk

HELPED = ModelUse(
    name="small", helped=True, trouble=None, requests=1, prompt_tokens=1, completion_tokens=1,
    seconds=1, entropy=None,
)  # fmt: skip
LABEL = "own correction, unchecked"


@pytest.fixture
def left_open(submit):
    """A solution on which the exact checks found this."""

    def left_open(status, student="José", work=WRONG):
        submission = submit(work, student)
        while Job.objects.filter(submission=submission).exists():
            store(submission, Result(status=status, basis=Basis.LIKELY, is_open=True))
        return submission

    broker.connect()
    return left_open


def opine(result):
    output = replace(result, basis=Basis.LIKELY, model=HELPED).as_json()
    Referral.objects.update(state="done", **Referral.columns_of(output))


@pytest.fixture
def models_own(left_open):
    work = [left_open(Status.FLAGGED, student) for student in ("José", "Zoë")]
    steps = WRONG.splitlines()
    mended = correction.correct(correction.Problem("Solve 3(x - 2) = 12"), steps)
    lines = correction.as_correction(steps, ["Share out fairly", "x = 6"])
    opine(replace(mended, correction=lines, is_models_own=True))
    return work


def test_a_models_own_correction_is_labelled_and_approved_only_alone(
    client, assignment, models_own
):
    dashboard = f"{assignment.school_class.get_absolute_url()}dashboard/"
    for url in (models_own[0].get_absolute_url(), reverse("desk", args=[assignment.pk]), dashboard):
        assert LABEL in client.get(url).text
    client.post(reverse("approve-proved", args=[assignment.pk]))
    assert sorted(map(len, queue(assignment))) == [1, 1]


def test_a_models_own_correction_reaches_no_student_until_it_is_approved(
    client, assignment, models_own
):
    def told():
        sheets = feedback_for(assignment, Level.MENDED, with_drafts=True)
        starter = client.get(reverse("dashboard-starter", args=[assignment.school_class_id]))
        return "".join(each.text for each in sheets).count("fairly"), "fairly" in starter.text

    assert told() == (0, False)
    assert "2 will go out unmended" in client.get(reverse("hand-back", args=[assignment.pk])).text
    for each in models_own:
        send(client, each)
    assert told() == (2, True)


def test_a_correction_that_the_teacher_rewrites_is_theirs(client, models_own):
    assert LABEL not in send(client, models_own[0], correction="x - 2 = 4\nx = 6").text


def test_an_opinion_from_before_the_key_existed_still_opens(client, models_own):
    output = Referral.objects.first().output
    del output["is_models_own"]
    Referral.objects.update(output=output)
    page = client.get(models_own[0].get_absolute_url()).text
    assert ("fairly" in page, LABEL in page) == (True, False)


@pytest.mark.parametrize(
    ("exact", "opinion"),
    [
        (Status.FLAGGED, Status.CORRECT),
        (Status.UNSURE, Status.CORRECT),
        (Status.CORRECTED, Status.CORRECT),
        (Status.CORRECT, Status.FLAGGED),
        (Status.CORRECT, Status.UNSURE),
    ],
)
def test_an_opinion_needs_the_teacher_whose_word_then_ends_it(
    client, assignment, left_open, exact, opinion
):
    submission = left_open(exact)
    opine(Result(status=opinion))
    client.post(reverse("approve-proved", args=[assignment.pk]))
    outcome = outcome_of(fresh(submission))
    assert (outcome.standing.name, outcome.needs_teacher) == (opinion.name, True)
    send(client, submission, **({"right": ""} if opinion is Status.UNSURE else {}))
    assert (queue(assignment), fresh(submission).is_outdated) == ([], False)


@pytest.mark.parametrize(("other", "sizes"), [(WRONG, [2]), ("By trying, it is 6", [1, 1])])
def test_what_a_model_cleared_is_approved_together_only_if_it_is_the_same(
    assignment, left_open, other, sizes
):
    left_open(Status.UNSURE)
    left_open(Status.UNSURE, "Zoë", other)
    opine(Result(status=Status.CORRECT))
    assert list(map(len, queue(assignment))) == sizes


def test_what_a_model_cleared_reaches_no_student_until_it_is_approved(
    client, assignment, left_open
):
    def told():
        sheets = feedback_for(assignment, Level.MENDED, with_drafts=True)
        [own] = (each for each in sheets if each.student == submission.student)
        return own.has_marks, own.total is not None

    submission = left_open(Status.UNSURE)
    opine(Result(status=Status.CORRECT))
    assert told() == (False, False)
    assert "only the language model" in client.get(reverse("hand-back", args=[assignment.pk])).text
    send(client, submission)
    assert told() == (True, True)


def test_work_can_be_decided_while_it_waits_and_is_then_not_sent(client, left_open):
    submission, model = left_open(Status.CORRECT), Scripted(RIGHT)
    desk = Desk(Assistant(model))
    desk.sweep()
    send(client, submission)
    desk.run(Referral.objects.get().pk)
    assert Referral.objects.get().state == "open"
    opine(Result(status=Status.UNSURE))
    assert (Decision.objects.get().status, fresh(submission).output["status"]) == ("correct",) * 2


def test_what_is_not_mended_goes_before_second_opinions(left_open, monkeypatch):
    work, sent = [left_open(Status.CORRECT), left_open(Status.FLAGGED, "Zoë")], []
    monkeypatch.setattr(broker, "send", lambda pk, task: sent.append(pk) or True)
    Desk(Assistant(Scripted(RIGHT))).sweep()
    assert [Referral.objects.get(pk=pk).result.submission for pk in sent] == work[::-1]
