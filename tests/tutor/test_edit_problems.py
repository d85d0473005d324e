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


@pytest.mark.parametrize(
    ("fields", "is_correct"),
    [({}, False), ({"required_form": "any"}, True), ({"alternatives": "6/8"}, True)],
)
def test_the_wording_demands_a_form_unless_the_teacher_says_otherwise(
    edit, submit, fields, is_correct
):
    submission = submit("4/8 + 2/8\n= 6/8")
    edit(text="Work out 1/2 + 1/4 in its simplest form.", answer="3/4", **fields)
    run_jobs()
    assert (standing(submission) is Standing.CORRECT) is is_correct


def test_the_teacher_can_demand_a_form_that_the_wording_does_not(edit, submit, client):
    submission = submit("4/8 + 2/8\n= 6/8")
    edit(text="Work out 1/2 + 1/4.", answer="3/4", required_form="simplest")
    run_jobs()
    page = client.get(submission.get_absolute_url()).text
    assert "Give the answer in its simplest form" in page
    assert "Wrong form" in page


@pytest.mark.parametrize(("facts", "is_misread"), [("", True), ("It is 7 cm wide.", False)])
def test_a_value_that_may_be_from_a_diagram_is_no_misreading(edit, submit, facts, is_misread):
    submit("21 × 7 = 147")
    edit(text="A rectangle is 12 cm long. Find its area.", answer="84", image_facts=facts)
    run_jobs()
    assert (Result.objects.get().error_type == "misread") is is_misread


def test_a_doubted_key_is_shown_on_its_problem_until_it_is_put_right(
    edit, submit, client, assignment
):
    submission = submit("3x = 18\nx = 6")
    submit("I ran out of time", problem="2")
    edit(answer="x = 7")
    run_jobs()
    page = client.get(assignment.get_absolute_url())
    assert [bool(each.key_remark) for each in page.context["markbook"].columns] == [True, False]
    assert "The key disagrees" in page.text
    assert client.get(submission.get_absolute_url()).text.count("The key disagrees") == 1

    edit(answer="x = 6")
    assert "The key disagrees" not in client.get(assignment.get_absolute_url()).text


def test_an_assignment_can_be_renamed_and_dated(client, assignment):
    fields = {"title": "Brackets", "set_on": "2026-10-05"}
    page = client.post(reverse("edit-assignment", args=[assignment.pk]), fields, follow=True).text
    assert "Brackets <small>5 Oct 2026" in page
