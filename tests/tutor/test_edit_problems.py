import pytest
from django.urls import reverse

from tests.helpers import run_jobs, standing
from tutor.marking.models import Decision, Job, Result
from tutor.marking.outcomes import Standing

UNCHANGED = {"label": "1", "text": "Solve 3(x - 2) = 12", "answer": "x = 6"}


@pytest.fixture
def add(client, assignment):
    return lambda **fields: client.post(reverse("new-problem", args=[assignment.pk]), fields)


@pytest.fixture
def edit(client, assignment):
    url = reverse("edit-problem", args=[assignment.pk, assignment.paper.problems.first().pk])
    return lambda **fields: client.post(url, UNCHANGED | fields)


def test_a_problem_needs_only_its_label(add, assignment):
    add(label="3b(ii)")
    assert [problem.label for problem in assignment.paper.problems.all()] == ["1", "2", "3b(ii)"]


def test_other_answers_are_typed_one_a_line(add, assignment):
    add(label="3", alternatives="0.5\r\n\r\n 50% ")
    assert assignment.paper.problems.last().alternatives == ["0.5", "50%"]


def test_another_spelling_of_a_label_is_refused_and_the_typing_kept(add):
    page = add(label="Q2", text="Solve 2y = 8", alternatives="4\n8/2").text
    assert "There is already a problem 2." in page
    assert "Solve 2y = 8" in page
    assert "4\n8/2" in page


def test_a_problem_past_the_limit_is_refused(add):
    assert "the limit is 10,000" in add(label="3", text="x" * 10_001).text


def test_a_new_key_has_the_solutions_checked_again(edit, submit):
    submission, other = submit("3x = 18\nx = 6"), submit("x > -3", problem="2")
    run_jobs()
    before = Result.objects.get(submission=submission).evidence_hash

    edit(answer="6")
    assert standing(submission) is Standing.WAITING
    assert standing(other) is not Standing.WAITING
    run_jobs()
    assert Result.objects.get(submission=submission).evidence_hash != before


def test_a_new_topic_does_not(edit, submit):
    submit("x = 6")
    run_jobs()
    edit(topic="Brackets", marks="2")
    assert not Job.objects.exists()


def test_a_decision_survives_a_new_key(edit, submit, teacher):
    submission = submit("x = 6")
    Decision.objects.create(submission=submission, teacher=teacher, status="flagged")
    edit(answer="6")
    run_jobs()
    assert standing(submission) is Standing.FLAGGED


def test_an_assignment_can_be_renamed_and_dated(client, assignment):
    fields = {"title": "Brackets", "set_on": "2026-10-05"}
    page = client.post(reverse("edit-assignment", args=[assignment.pk]), fields, follow=True).text
    assert "Brackets <small>5 Oct 2026" in page
