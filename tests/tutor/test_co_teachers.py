import pytest
from django.urls import reverse
from lxml import html

from tests.helpers import run_jobs, standing
from tests.tutor.intake.importing import Preview, undo_last
from tests.tutor.review.deciding import edit_problem, send
from tutor.classes.models import Student
from tutor.intake import storing
from tutor.intake.plans import work as importing
from tutor.marking.models import Decision, Submission
from tutor.marking.planning import enqueue
from tutor.review import deciding
from tutor.review.amending import RIGHT, Amendment
from tutor.review.undoing import undo
from tutor.sharing import separate_strangers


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
    assert undo(assignment, teacher) == []
    assert Decision.objects.get().comment == "Theirs"


def test_the_log_says_who_changed_a_result_and_how(shared, client, submit, teacher, colleague):
    submission = submit("3x - 2 = 12\n3x = 14")
    run_jobs()
    decide(submission, colleague, Amendment(RIGHT))
    undo(submission.assignment, colleague)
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


@pytest.fixture
def borrowed(shared, colleague, assignment, submit):
    """The colleague has set the paper to their own class, and imported José's work into it."""
    submit("x = 6")
    assignment.paper.problems.get(label="2").uses.set([assignment.paper.problems.get(label="1")])
    own = colleague.classes.create(name="10A")
    fields = {"school_class": own.pk, "set_on": "2026-10-05"}
    colleague.client.post(reverse("set-again", args=[assignment.pk]), fields)
    Preview(colleague.client, "import-roster", own, "name,id\nJosé Muñoz,001").confirm()
    theirs = own.assignments.get()
    Preview(colleague.client, "upload-work", theirs, "id,problem,solution\n001,1,x = 7").confirm()
    run_jobs()
    send(colleague.client, theirs.submissions.get(), comment="Try again")
    return theirs


def unshare(client, school_class, teacher):
    client.post(reverse("share-class", args=[school_class.pk]), {"teachers": [teacher.pk]})


def test_an_edit_that_reaches_another_class_says_so_first(borrowed, client, colleague, assignment):
    edit = reverse("edit-problem", args=[assignment.pk, assignment.paper.problems.first().pk])
    jose = assignment.school_class.enrolments.get(student__school_id="001")
    for url in (edit, reverse("edit-student", args=[jose.pk])):
        assert "a class that you do not teach" in client.get(url).text
        assert "10A" in colleague.client.get(url).text
    assert (
        "also set to 9B"
        in Preview(colleague.client, "import-problems", borrowed, "label,problem\n9,Go").text
    )


def test_a_removed_teacher_keeps_copies_and_no_more(
    borrowed, client, teacher, colleague, assignment
):
    unshare(client, assignment.school_class, teacher)
    borrowed.refresh_from_db()
    kept, enrolment = borrowed.submissions.get(), borrowed.school_class.enrolments.get()
    assert (kept.student, kept.problem.paper) == (enrolment.student, borrowed.paper)
    assert (kept.decision.comment, kept.is_outdated, enqueue(borrowed.paper)) == (
        "Try again",
        False,
        0,
    )
    assert list(kept.problem.used_by.all()) == [borrowed.paper.problems.get(label="2")]

    edit_problem(colleague.client, borrowed, "1", text="Solve 3x = 21", answer="x = 7")
    colleague.client.post(reverse("edit-student", args=[enrolment.pk]), {"name": "Pepe"})
    run_jobs()
    first = assignment.submissions.get()
    assert (first.student.name, standing(first).name) == ("José Muñoz", "CORRECT")


def test_undoing_an_import_does_not_reach_a_class_that_was_taken_away(
    shared, client, teacher, colleague, assignment
):
    own = colleague.classes.create(name="10A").assignments.create(paper=assignment.paper)
    work = "name,section,problem,solution\nJosé Muñoz,9B,1,x = 6\nDi Ray,10A,1,x = 5"
    Preview(colleague.client, "upload-work", own, work).confirm()
    unshare(client, assignment.school_class, teacher)
    undo_last(colleague.client, own.school_class)
    assert [each.text for each in Submission.objects.all()] == ["x = 6"]


def test_classes_that_were_unshared_before_copies_were_made_are_parted(
    borrowed, colleague, assignment
):
    separate_strangers()
    assert assignment.paper.assignments.count() == 2
    assignment.school_class.teachers.remove(colleague)
    separate_strangers()
    assert list(assignment.paper.assignments.all()) == [assignment]
    assert borrowed.submissions.get().student != assignment.submissions.get().student


def test_deleting_the_class_that_linked_two_others_parts_them(
    borrowed, client, teacher, assignment
):
    own = teacher.classes.create(name="9C").assignments.create(paper=assignment.paper)
    client.post(reverse("delete-class", args=[assignment.school_class_id]))
    assert [x.paper.assignments.count() for x in (own, type(own).objects.get(pk=borrowed.pk))] == [
        1,
        1,
    ]


def test_an_old_tab_does_not_give_access_back(shared, client, teacher, school_class):
    url = reverse("share-class", args=[school_class.pk])
    tab = html.fromstring(client.get(url).text).xpath("//main//form")[0]
    unshare(client, school_class, teacher)
    both = [x.get("value") for x in tab.xpath(".//input[@name='teachers']")]
    assert "Not saved" in client.post(url, dict(tab.form_values()) | {"teachers": both}).text
    assert school_class.teachers.get() == teacher


def test_a_long_import_stops_if_its_paper_is_copied_meanwhile(
    borrowed, client, teacher, colleague, assignment, monkeypatch
):
    monkeypatch.setattr(importing, "AT_ONCE", 1)
    monkeypatch.setattr(
        storing.time, "sleep", lambda _: unshare(client, assignment.school_class, teacher)
    )
    borrowed.school_class.enrolments.create(student=Student.objects.create(name="Di Ray"))
    work = "name,problem,solution\nJosé Muñoz,2,x > 1\nDi Ray,2,x > 2"
    preview = Preview(colleague.client, "upload-work", borrowed, work)
    assert "stopped part of the way" in preview._post({**preview.page.fields, "confirm": ""}).text
    assert not borrowed.submissions.filter(problem__paper=assignment.paper).exists()
