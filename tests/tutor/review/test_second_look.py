"""A decision comes back when what it was made on has changed."""

import pytest
from django.urls import reverse

from tests.helpers import run_jobs, standing
from tests.tutor.review.deciding import edit_problem, fresh, given, queue, send
from tutor.exports.feedback import Level, feedback_for
from tutor.marking.markbook import markbook_for, outdated_by_assignment
from tutor.marking.outcomes import Standing


def change(client, assignment, label="1", **changes):
    edit_problem(client, assignment, label, **changes)
    run_jobs()


def returned(assignment):
    count = markbook_for(assignment).outdated
    assert outdated_by_assignment(assignment.school_class)[assignment.pk] == count
    return count


def handed_back(assignment):
    return " ".join(x.text for x in feedback_for(assignment, Level.MENDED, with_drafts=False))


def test_named_mistakes_come_back_together_and_one_key_takes_the_new_result(
    client, assignment, wrong_key, desk
):
    send(client, desk(wrong_key[0]), misconception="Rushing", comment="Check it")
    change(client, assignment, answer="300")
    assert [set(group) for group in queue(assignment)] == [set(wrong_key)]
    assert {standing(each) for each in wrong_key} == {Standing.FLAGGED}
    old, _, new = client.get(desk(wrong_key[0])).text.partition("The new result")
    assert ("Rushing" in old.partition("You decided")[2], "Correct" in new) == (True, True)

    send(client, desk(wrong_key[0]))
    assert {(standing(x), given(x)) for x in wrong_key} == {(Standing.CORRECT, ("3", "Check it"))}
    assert returned(assignment) == 0


def test_a_decision_that_is_kept_does_not_come_back_again(client, assignment, wrong_key):
    send(client, wrong_key[0], marks="1")
    change(client, assignment, answer="300")
    assert "Which do you mean?" in send(client, wrong_key[0]).text
    send(client, wrong_key[0], keep="")
    change(client, assignment, alternatives="300 pencils")
    assert (standing(wrong_key[0]), given(wrong_key[0])[0]) == (Standing.FLAGGED, "1")
    assert returned(assignment) == 0


def test_no_sheet_mends_toward_an_old_key(client, assignment, work):
    send(client, work[0], marks="1")
    assert "x = 6" in handed_back(assignment)
    change(client, assignment, text="Solve 3(x - 3) = 12", answer="x = 7")
    assert ("x = 6" in handed_back(assignment), given(work[0])[0]) == (False, "1")
    assert returned(assignment) == 1
    send(client, work[0])
    assert ("x = 7" in handed_back(assignment), given(work[0])[0]) == (True, "1")


def test_an_edit_that_changes_no_finding_brings_nothing_back(client, assignment, work):
    send(client, work[0], right="")
    for each in work[1:3]:
        send(client, each)
    change(client, assignment, text="Solve the equation 3(x - 2) = 12")
    assert (returned(assignment), standing(work[0])) == (0, Standing.CORRECT)


def test_following_on_is_looked_at_again_when_the_earlier_part_is_put_right(
    client, assignment, submit
):
    problems = assignment.paper.problems
    area = problems.create(label="3a", text="Find the area of a floor 12 m by 7 m.", answer="84")
    cost = problems.create(
        label="3b", text="Tiles cost £3 a square metre. Find the cost.", answer="252"
    )
    cost.uses.add(area)
    earlier, later = submit("12 × 7 = 74", problem="3a"), submit("74 × 3 = 222", problem="3b")
    run_jobs()
    send(client, later)
    assert (standing(later), given(later)[0]) == (Standing.FOLLOWS, "1")
    client.post(reverse("edit-text", args=[earlier.pk]), {"text": "12 × 7 = 84"})
    run_jobs()
    assert fresh(later).is_outdated
    send(client, later)
    assert given(later)[0] == "0"


def test_a_given_mark_comes_back_when_the_problem_has_another_total(client, assignment, work):
    send(client, work[0], marks="2")
    send(client, work[2])
    change(client, assignment, marks="6")
    assert (returned(assignment), given(work[2])[0]) == (1, "6")
    assert (
        "out of 3, and the problem is now out of 6" in client.get(work[0].get_absolute_url()).text
    )
    send(client, work[0], marks="4")
    assert returned(assignment) == 0


def test_the_grid_and_hand_back_say_that_decided_work_is_being_checked(
    client, assignment, wrong_key, desk
):
    send(client, desk(wrong_key[0]))
    edit_problem(client, assignment, "1", answer="300")
    grid = client.get(assignment.get_absolute_url()).text
    assert ("Checking has finished" in grid, "0 of 3 done" in grid) == (False, True)
    assert (
        "3 solutions are still being checked"
        in client.get(reverse("hand-back", args=[assignment.pk])).text
    )


@pytest.mark.parametrize(
    "edit", [{"text": "Solve 3(x - 1) = 15"}, {"answer": "x = 14/3", "teacher_marked": "on"}]
)
def test_nor_toward_old_wording_or_on_a_problem_that_is_no_longer_checked(
    client, assignment, work, edit
):
    send(client, work[0])
    change(client, assignment, **edit)
    assert ("3x - 6" in handed_back(assignment), returned(assignment)) == (False, 1)
    send(client, work[0])
    assert returned(assignment) == 0
