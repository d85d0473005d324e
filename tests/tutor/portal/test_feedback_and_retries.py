from datetime import timedelta

import pytest
from django.utils import timezone

from tests.helpers import run_jobs
from tests.tutor.portal.pupil import RIGHT, STILL_WRONG, UNCLEAR, WRONG, WRONG_AGAIN, Pupil, change
from tutor.marking.models import Referral
from tutor.retries.models import Exercise, Retry
from tutor.review.amending import Amendment
from tutor.review.deciding import decide, read_again


@pytest.fixture
def release(client, teacher, assignment):
    def release(level="mended", tries=2, *, reviews=True):
        run_jobs()
        if reviews:
            decide(read_again(list(assignment.submissions.exclude(text=""))), teacher)
        sent = {"do": "release", "level": level, "tries": tries}
        assert client.post(f"/assignments/{assignment.pk}/online/", sent).status_code == 302

    return release


def shown(pupil):
    text = pupil.sees()
    signs = {"line": "Look here", "hint": "Hint:", "mended": "Your solution, mended"}
    return {name for name, sign in signs.items() if sign in text}


def test_a_page_is_the_same_whatever_the_verdict_until_it_is_released(jose, teacher):
    def page():
        return jose.client.get(jose.at("1")).text

    jose.hand_in(WRONG)
    unchecked = page()
    run_jobs()
    checked = page()
    decide(read_again([jose.work()]), teacher, comment="Mind the bracket")
    assert unchecked == checked == page()
    assert jose.write(RIGHT, kind="retry").status_code == 409


def test_what_is_not_reviewed_is_not_released(jose, release, client, assignment, teacher):
    jose.hand_in(WRONG)
    release(reviews=False)
    assert (shown(jose), "Your teacher will mark this one" in jose.sees()) == (set(), True)
    decide(read_again([jose.work()]), teacher)
    assert shown(jose) == {"line"}
    client.post(f"/assignments/{assignment.pk}/online/", {"do": "withdraw"})
    assert shown(jose) == set()


@pytest.mark.parametrize(
    ("level", "ladder"),
    [
        ("point", [{"line"}] * 3),
        ("hint", [{"line"}, {"line", "hint"}, {"line", "hint"}]),
        ("mended", [{"line"}, {"line", "hint"}, {"line", "mended"}]),
    ],
)
def test_help_comes_a_step_at_a_time_as_far_as_the_teacher_allows(jose, release, level, ladder):
    jose.hand_in(WRONG)
    release(level)
    seen = [shown(jose)]
    for text in (STILL_WRONG, WRONG_AGAIN):
        assert "3x = 18" not in jose.sees()
        jose.send(text, "retry")
        seen.append(shown(jose))
    assert seen == ladder
    jose.send(RIGHT, "retry")
    assert (Retry.objects.count(), "Now try this" in jose.sees()) == (2, True)


def test_a_retry_starts_from_the_wrong_line_and_must_change_something(jose, release):
    jose.hand_in("3(x - 2) = 12\n" + WRONG)
    release()
    start = jose.look().find_class("editor")[0].get("data-text")
    assert start == "3(x - 2) = 12\n3x - 2 = 12"
    assert [jose.send(x, "retry").status_code for x in (start, jose.work().text, " ")] == [400] * 3
    assert not Retry.objects.exists()


def test_the_teacher_sees_who_put_it_right_and_the_first_attempt_counts(
    jose, zoe, opening, release, client, assignment
):
    amara = Pupil(opening, "Amara").enter()
    tries = {jose: [RIGHT], zoe: [STILL_WRONG, RIGHT], amara: [STILL_WRONG]}
    for pupil in tries:
        pupil.hand_in(WRONG)
    release()
    for pupil, texts in tries.items():
        for text in texts:
            pupil.send(text, "retry")
    assert "You have put it right" in zoe.sees()
    expected = [("Amara", "STUCK"), ("José", "UNAIDED"), ("Zoë", "HINTED")]

    rows = client.get(assignment.get_absolute_url()).context["markbook"].rows
    cells = [(row.student.name.split()[0], row.cells[0]) for row in rows]
    assert [(name, cell.recovery.progress.name) for name, cell in cells] == expected
    assert all(cell.outcome.is_mistake and cell.mark.value == 0 for _, cell in cells)
    reteach = client.get(f"/classes/{assignment.school_class_id}/dashboard/")
    since = reteach.context["lessons"][0].since
    assert sorted((who[0][0].split()[0], stage.name) for stage, who in since) == expected
    assert "Put right with the hint (1)" in reteach.text


def test_a_retry_that_is_not_proved_waits_for_the_teacher(jose, release, client, teacher):
    jose.hand_in(WRONG)
    release(tries=1)
    jose.send(UNCLEAR, "retry")
    attempt = Retry.objects.get().attempt
    assert ("Your teacher will check this try" in jose.sees(), shown(jose)) == (True, {"line"})
    assert attempt.get_absolute_url() in client.get(jose.assignment.get_absolute_url()).text
    decide(read_again([attempt]), teacher, Amendment("right"))
    assert "You have put it right" in jose.sees()


def test_the_fresh_question_is_their_own_checked_and_on_their_sheet(jose, zoe, release, client):
    for pupil in (jose, zoe):
        pupil.hand_in(WRONG)
    release("hint")
    assert "Now try this" not in jose.sees()
    sent = {"level": "hint", "layout": "pages", "with_practice": "on"}
    sheets = client.post(f"/assignments/{jose.assignment.pk}/hand-back/", sent)
    assert sheets.text.count("Put it right here") == sheets.text.count("Now try this") == 2
    printed = Exercise.objects.get(submission=jose.work())
    assert printed.question != Exercise.objects.get(submission=zoe.work()).question

    jose.send(RIGHT, "retry")
    assert printed.question in jose.sees()
    jose.send("x = 1000", "fresh")
    assert printed.answer not in jose.sees()
    jose.send(printed.answer, "fresh")
    assert [x["verdict"] for x in Exercise.objects.get(pk=printed.pk).tries] == ["wrong", "right"]


def test_in_practice_what_is_proved_is_shown_at_once_and_the_rest_waits(jose, zoe, opening):
    change(opening, is_practice=True)
    jose.send(WRONG, "first")
    zoe.send(UNCLEAR, "first")
    assert (shown(jose), shown(zoe)) == ({"line"}, set())
    assert "Your teacher will mark this one" in zoe.sees()
    assert not jose.student.receipts.exists()
    jose.send("-2x < 6\nx > -3", "first", "2")
    assert ("Right." in jose.sees(), "Your receipt" in jose.sees()) == (True, True)


def test_outside_practice_one_problem_cannot_be_checked(jose):
    assert jose.send(WRONG, "first").status_code == 409
    assert not jose.student.submissions.exists()


def test_nothing_that_a_model_wrote_reaches_a_student_unreviewed(jose, opening):
    change(opening, is_practice=True, level="mended", tries=0)
    jose.send(WRONG, "first")
    result = jose.work().result
    output = result.output | {"explanation": "The model says so", "hint": "The model says so"}
    Referral.objects.update_or_create(result=result, defaults=Referral.columns_of(output))
    assert ("mended" in shown(jose), "The model says so" in jose.sees()) == (True, False)
    opening.assignment.paper.problems.update(is_models_draft=True)
    assert shown(jose) == set()


def test_imported_work_gets_its_feedback_online_too(jose, zoe, opening, submit, release):
    change(opening, takes_work=False)
    submit(WRONG)
    release()
    jose.send(RIGHT, "retry")
    assert "You have put it right" in jose.sees()
    assert "Solve" not in zoe.sees()


def test_a_page_asks_less_often_the_longer_a_verdict_takes(jose, opening):
    change(opening, is_practice=True)
    jose.hand_in(WRONG)
    jose.student.submissions.update(submitted_at=timezone.now() + timedelta(minutes=1))
    assert jose.look().xpath("//@hx-trigger") == ["every 400ms"]
    jose.student.submissions.update(submitted_at=timezone.now() - timedelta(minutes=1))
    assert jose.look().xpath("//@hx-trigger") == ["every 8000ms"]


def test_nobody_is_stuck_on_work_that_the_teacher_then_accepts(jose, release, client, teacher):
    jose.hand_in(WRONG)
    release()
    jose.send(STILL_WRONG, "retry")
    decide(read_again([jose.work()]), teacher, Amendment("right"))
    assert "Still stuck" not in client.get(jose.assignment.get_absolute_url()).text


def test_a_later_mistake_that_is_only_likely_is_not_pointed_out_unreviewed(jose, opening):
    change(opening, is_practice=True)
    jose.send("3x - 2 = 12\n3x = 14\n14 = 3\nx = 14/3", "first")
    assert jose.work().result.later_mistakes.startswith("likely")
    assert jose.sees().count("Look here") == 1
