from django.urls import reverse

from tests.helpers import run_jobs, standing
from tests.tutor.intake.importing import Preview
from tests.tutor.review.deciding import WRONG, form_on, fresh, queue, send
from tutor.assignments.models import Problem
from tutor.classes.models import Student
from tutor.marking.marks import mark_for
from tutor.marking.models import Decision, Submission
from tutor.marking.outcomes import Standing, outcome_of
from tutor.marking.planning import enqueue
from tutor.marking.side_by_side import side_by_side


def test_one_mistake_is_one_group_and_doubtful_work_comes_first(assignment, work):
    assert queue(assignment) == [[work[3]], work[:2], [work[2]]]


def test_all_that_is_proved_is_approved_and_undone_at_once(assignment, work, press):
    press("approve-proved")
    assert queue(assignment) == [[work[3]]]
    assert side_by_side(fresh(work[0])).is_mended
    press("undo")
    assert (len(queue(assignment)), Decision.objects.count()) == (3, 0)


def test_a_group_is_relabelled_and_commented_on_once(client, work, desk):
    send(
        client,
        desk(work[1]),
        finding="computational",
        misconception="Rushing",
        comment="Slow down.",
    )
    for each in map(fresh, work[:2]):
        outcome = outcome_of(each)
        assert (outcome.summary, outcome.misconception) == ("Calculation slip", "Rushing")
        assert (each.decision.comment, str(mark_for(each))) == ("Slow down.", "2")
        assert [line["source"] for line in each.output["correction"]] == [0, 1, 2]
    assert [fresh(each).decision.first_wrong for each in work[:2]] == [0, 1]


def test_one_that_is_unticked_comes_next(client, work, desk):
    response = send(client, desk(work[0]), others=[])
    assert (response.context["submission"], Decision.objects.count()) == (work[1], 1)


def test_what_changed_after_it_was_shown_is_not_approved(client, assignment, work, desk):
    action, fields = form_on(client, desk(work[2]))
    Problem.objects.update(text="Solve 3x = 12", answer="")
    enqueue(assignment.paper)
    run_jobs()
    response = client.post(action, fields | {"comment": "Neat."}, follow=True)
    assert "Have another look" in response.text
    form = response.context["form"]
    assert (form["finding"].value() != "right", form["comment"].value()) == (True, "Neat.")
    assert not Decision.objects.exists()


def test_unsure_work_needs_a_verdict_or_a_mark(client, work):
    assert "Say whether it is right or wrong" in send(client, work[3]).text
    send(client, work[3], marks="3")
    assert standing(work[3]) is Standing.CORRECT


def test_a_comment_on_a_blank_does_not_make_it_a_mistake(client, submit):
    blank = submit("")
    send(client, blank, comment="Have a go.")
    assert (standing(blank), mark_for(fresh(blank)).value) == (Standing.BLANK, 0)
    assert fresh(blank).decision.comment == "Have a go."


def test_a_mark_is_within_the_total(client, work):
    assert "less than or equal to 3" in send(client, work[0], marks="4").text


def test_work_is_marked_right_and_undo_goes_back_a_step_at_a_time(client, work, press):
    send(client, work[0], marks="1.5", comment="Nearly.")
    send(client, work[0], right="", marks="")
    assert (standing(work[0]), str(mark_for(fresh(work[0])))) == (Standing.CORRECT, "3")
    assert "Wrong" not in [pair.step.word for pair in side_by_side(fresh(work[0])).pairs]
    press("undo")
    before = fresh(work[0])
    assert (standing(before), str(mark_for(before)), before.decision.comment) == (
        Standing.CORRECTED,
        "1.5",
        "Nearly.",
    )
    press("undo")
    assert "There is nothing to undo" in press("undo").text


def test_moving_the_wrong_step_drops_the_correction_of_the_old_one(client, work):
    send(client, work[0], first_wrong="1", finding="computational")
    marking = side_by_side(fresh(work[0]))
    assert [pair.step.word for pair in marking.pairs] == ["Right", "Wrong", "Carried"]
    assert (marking.is_mended, marking.remarks, standing(work[0])) == (False, [], Standing.FLAGGED)


def test_an_edited_correction_is_checked_and_the_teacher_has_the_last_word(client, work):
    slipped = "3x - 6 = 12\n3x = 18\nx = 7"
    assert "does not pass the checks at line 3" in send(client, work[0], correction=slipped).text
    assert not Decision.objects.exists()
    send(client, work[0], correction="x - 2 = 4\nx = 6")
    assert [line["text"] for line in fresh(work[0]).output["correction"]] == ["x - 2 = 4", "x = 6"]
    send(client, work[0], correction=slipped, is_meant="on")
    assert fresh(work[0]).output["correction"][2]["text"] == "x = 7"


def test_a_typing_error_is_fixed_checked_again_and_not_brought_back(
    client, assignment, submit, press
):
    submission = submit("3x = 81\nx = 6")
    run_jobs()
    send(client, submission)
    client.post(reverse("edit-text", args=[submission.pk]), {"text": "3x = 18\nx = 6"})
    run_jobs()
    assert standing(submission) is Standing.CORRECT
    again = Preview(
        client, "upload-work", assignment, 'student,problem,solution\n001,1,"3x = 81\nx = 6"'
    )
    assert again.confirm().startswith("Added nothing")
    press("undo")
    assert (fresh(submission).steps, fresh(submission).decision.first_wrong) == (
        ["3x = 81", "x = 6"],
        0,
    )


def test_the_reason_for_a_verdict_is_on_the_page(client, work):
    page = client.get(work[0].get_absolute_url()).text
    assert "3 × x - 2 = 12" in page
    assert "the left side is 16 and the right side is 12" in page


def test_students_who_agree_soundly_put_the_key_in_doubt(client, assignment, wrong_key):
    assert "3 students reach 300" in client.get(assignment.get_absolute_url()).text
    send(client, Submission.objects.first())
    assert "Is the key" not in client.get(assignment.get_absolute_url()).text


def test_a_shared_slip_does_not(client, assignment, submit):
    for student in Student.objects.all():
        submit(WRONG, student.name)
    run_jobs()
    assert "Is the key" not in client.get(assignment.get_absolute_url()).text


def test_a_paper_is_set_to_another_class(client, teacher, assignment, django_user_model):
    url, date = reverse("set-again", args=[assignment.pk]), {"set_on": "2026-10-05"}
    theirs = django_user_model.objects.create_user("another").classes.create(name="9D")
    ours = teacher.classes.create(name="9C")
    for school_class in (theirs, ours, ours):
        client.post(url, {"school_class": school_class.pk, **date})
    assert (ours.assignments.get().paper, theirs.assignments.count()) == (assignment.paper, 0)
