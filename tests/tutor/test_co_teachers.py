import pytest
from django.urls import reverse

from tests.helpers import run_jobs
from tutor.marking.models import Decision, Submission
from tutor.review import deciding
from tutor.review.amending import RIGHT, Amendment


@pytest.fixture
def shared(client, school_class, teacher, colleague):
    client.post(f"/classes/{school_class.pk}/teachers/", {"teachers": [teacher.pk, colleague.pk]})


def decide(submission, teacher, *amendment, **fields):
    deciding.decide([Submission.objects.get(pk=submission.pk)], teacher, *amendment, **fields)


def test_a_class_is_shared_and_handed_over(shared, client, school_class, colleague):
    url = school_class.get_absolute_url()
    assert "at least one teacher" in client.post(f"{url}teachers/").text
    assert client.post(f"{url}teachers/", {"teachers": [colleague.pk]}).url == "/"
    assert (client.get(url).status_code, colleague.client.get(url).status_code) == (404, 200)


def test_undoing_leaves_a_colleagues_later_decision(shared, submit, teacher, colleague, assignment):
    submission = submit("x = 7")
    run_jobs()
    decide(submission, teacher, comment="Mine")
    decide(submission, colleague, comment="Theirs")
    assert deciding.undo(assignment, teacher) == []
    assert Decision.objects.get().comment == "Theirs"


def test_the_log_says_who_changed_a_result_and_how(shared, client, submit, teacher, colleague):
    submission = submit("3x - 2 = 12\n3x = 14")
    run_jobs()
    decide(submission, colleague, Amendment(RIGHT))
    deciding.undo(submission.assignment, colleague)
    undone, decided = submission.entries.all()
    assert (decided.teacher, decided.after) == (colleague, "Correct, 1/1")
    assert decided.before.endswith("at step 1, 0/1")
    assert (undone.before, undone.after) == (decided.after, decided.before)
    for url in (
        submission.get_absolute_url(),
        reverse("class-log", args=[decided.school_class_id]),
    ):
        assert "→ Correct, 1/1" in client.get(url).text


def test_a_co_teacher_cannot_reach_into_the_owners_other_class(
    submit, teacher, colleague, assignment
):
    submission = submit("x = 6")
    other = teacher.classes.create(name="10A")
    other.teachers.add(colleague)
    theirs = other.assignments.create(paper=assignment.paper)
    jose, zoe = (
        other.enrolments.create(student=x) for x in assignment.school_class.current_students()[1:]
    )

    colleague.client.post(reverse("delete-problem", args=[theirs.pk, submission.problem_id]))
    colleague.client.post(reverse("merge-student", args=[jose.pk]), {"kept": zoe.student_id})
    assert Submission.objects.get().student.name == "José Muñoz"
