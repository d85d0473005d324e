"""Questions in parts, where one part uses the answer to another."""

import pytest
from django.urls import reverse

from tests.analytics.known import Dashboard
from tests.helpers import run_jobs, standing
from tutor.assignments.labels import label_after
from tutor.assignments.models import Problem, Stem
from tutor.marking.evidence import evidence_for
from tutor.marking.models import Job, Result
from tutor.marking.outcomes import Standing

OPENING = "A floor is 12 m long and 7 m wide."
AREA = {"label": "3a", "opening": OPENING, "text": "Find its area.", "answer": "84"}
COST = {"label": "3b", "text": "Tiles cost £3 a square metre. Find the cost.", "answer": "252"}
SLIP, RIGHT, CARRIED = "12 × 7 = 74", "12 × 7 = 84", "74 × 3 = 222"


def part(label):
    return Problem.objects.get(label=label)


@pytest.fixture
def save(client, assignment):
    """Add a problem, or edit the one labelled `on`."""

    def save(fields, on=None, uses=()):
        url = reverse("new-problem", args=[assignment.pk])
        if on:
            url = reverse("edit-problem", args=[assignment.pk, part(on).pk])
        return client.post(url, fields | {"uses": [part(label).pk for label in uses]})

    return save


@pytest.fixture
def parts(save):
    save(AREA)
    save(COST, uses=["3a"])


@pytest.fixture
def carried(parts, submit):
    """José's part (b), which works soundly from his slip in (a)."""
    submit(SLIP, problem="3a")
    submission = submit(CARRIED, problem="3b")
    run_jobs()
    return submission


def test_a_carried_value_is_shown_apart_from_a_mistake(carried, client, assignment):
    page = client.get(carried.get_absolute_url()).text
    assert "Follows on from 3a" in page
    assert "Reworked" in page
    assert carried.earlier_parts().get().get_absolute_url() in page
    assert "Follows on from 3a" in client.get(assignment.get_absolute_url()).text


def test_the_dashboard_counts_the_mistake_once(carried, client, assignment):
    counted = Dashboard(client, assignment.school_class).figures("students/", "students")
    jose = counted["José Muñoz"]
    assert (jose["Found right or wrong"], jose["Mistake found"]) == (2, 1)
    assert jose["Follows on from an earlier part"] == 1


def test_a_fresh_slip_on_a_carried_value_is_a_mistake(parts, submit):
    submit(SLIP, problem="3a")
    submission = submit("74 × 3 = 212", problem="3b")
    run_jobs()
    assert standing(submission) is Standing.CORRECTED


def test_only_the_students_own_work_is_carried(carried, submit):
    copied = submit(CARRIED, student="Zoë", problem="3b")
    run_jobs()
    assert standing(copied) is not Standing.FOLLOWS


def test_the_earlier_part_can_be_uploaded_afterwards(parts, submit):
    later, classmate = submit(CARRIED, problem="3b"), submit(CARRIED, "Zoë", "3b")
    run_jobs()
    checked_at = Result.objects.get(submission=classmate).created_at
    submit(SLIP, problem="3a")
    run_jobs()
    assert standing(later) is Standing.FOLLOWS
    assert Result.objects.get(submission=classmate).created_at == checked_at


def test_a_new_attempt_at_the_earlier_part_counts_until_it_is_deleted(carried, submit, client):
    attempt = submit(RIGHT, problem="3a")
    run_jobs()
    assert standing(carried) is not Standing.FOLLOWS

    client.post(reverse("delete-solution", args=[attempt.pk]))
    run_jobs()
    assert standing(carried) is Standing.FOLLOWS


@pytest.mark.parametrize("change", [{"answer": "74"}, {"text": "Area?"}, {"opening": "A floor."}])
def test_editing_the_earlier_part_checks_the_later_one_again(carried, save, change):
    before = Result.objects.get(submission=carried).evidence_hash
    save(AREA | change, on="3a")
    run_jobs()
    assert Result.objects.get(submission=carried).evidence_hash != before


def test_saving_it_unchanged_does_not(carried, save):
    save(AREA, on="3a")
    assert not Job.objects.exists()


def test_deleting_the_earlier_part_checks_the_later_one_again(carried, client, assignment):
    client.post(reverse("delete-problem", args=[assignment.pk, part("3a").pk]))
    assert standing(carried) is Standing.WAITING
    assert part("3b").stem.text == OPENING


def test_a_chain_of_parts_reaches_the_engine_oldest_first(carried, save, submit):
    save({"label": "3c"}, uses=["3b"])
    evidence = evidence_for(submit("222 ÷ 2 = 111", problem="3c"))
    assert [earlier.steps for earlier in evidence.earlier] == [[SLIP], [CARRIED]]


def test_parts_cannot_use_each_other_in_a_circle(parts, save):
    save({"label": "3c"}, uses=["3b"])
    assert "Problem 3c already builds on this one." in save(AREA, on="3a", uses=["3c"]).text
    assert not part("3a").uses.exists()


def test_the_form_suggests_the_next_part_and_what_it_uses(parts, client, assignment):
    form = client.get(reverse("new-problem", args=[assignment.pk])).context["form"]
    assert (form["label"].value(), form["uses"].value()) == ("3c", [part("3b").pk])


@pytest.mark.parametrize(
    ("label", "following"),
    [("9", "10"), ("Q3 (a)", "Q3 (b)"), ("2.1", "2.2"), ("3b(ii)", ""), ("Bonus", "")],
)
def test_the_next_label_is_suggested_where_it_is_plain(label, following):
    assert label_after(label) == following


def test_an_opening_is_edited_and_removed_for_every_part_at_once(parts, save):
    save(COST | {"opening": "A wall."}, on="3b")
    assert part("3a").statement == "A wall.\nFind its area."
    assert part("1").stem is None
    save(COST, on="3b")
    assert not Stem.objects.exists()


def test_a_new_part_cannot_overwrite_the_opening_unseen(parts, save):
    page = save({"label": "3c", "opening": "A wall."}).text
    assert "already have an opening" in page
    assert "A wall.</textarea>" in page
    assert Stem.objects.get().text == OPENING


def test_a_part_moved_to_another_question_leaves_the_opening_behind(parts, save):
    save(COST | {"label": "4", "opening": "A wall."}, on="3b")
    assert (part("3a").stem.text, part("4").stem.text) == (OPENING, "A wall.")
