import pytest

import correction
from tests.helpers import run_jobs
from tests.tutor.review.deciding import fresh
from tutor.assignments.models import Problem
from tutor.marking.marks import mark_for, suggestion


def suggested(working, **fields):
    problem, steps = Problem(text="Solve 3(x - 2) = 12", **fields), working.split(" | ")
    return suggestion(
        problem, steps, correction.correct(correction.Problem(problem.text), steps).as_json()
    )


@pytest.mark.parametrize(
    ("working", "marks", "reason"),
    [
        ("3x - 6 = 12 | 3x = 18 | x = 6", 4, "valid method"),
        ("x - 2 = 4 | x = 6", 4, "valid method"),
        ("3x - 6 = 12 | 3x = 18 | x = 5", 3, "One slip"),
        ("3x - 6 = 12 | 3x = 21 | x = 7", 3, "follow-through"),
        ("3x - 6 = 12 | 3x = 21 | x = 8", 2, "2 slips, each charged once"),
        ("3x - 2 = 12 | 3x = 14 | x = 14/3", 2, "costs a method mark"),
        ("3(x - 2) = 12 | 3x - 2 = 12", 0, "No step before"),
        ("3x - 6 = 12 | 3x = 18", 2, "as far as it goes"),
        ("x = 5", 0, "no working"),
        ("x = 6", 4, "right answer"),
    ],
)
def test_a_mark_is_suggested_as_an_examiner_would_give_it(working, marks, reason):
    mark = suggested(working, marks=4)
    assert (mark.value, reason in " ".join(mark.reasons)) == (marks, True)


def test_a_right_start_earns_a_mark_whatever_follows():
    assert suggested("3x - 6 = 12 | 3x = 18 | x = 15", marks=2).value == 1
    assert suggested("3x - 2 = 12 | 3x = 14 | x = 14/3", marks=2).value == 0


def test_nothing_is_suggested_for_work_that_could_not_be_checked():
    assert suggested("I drew a graph.", marks=4) is None


@pytest.mark.parametrize(("total", "marks"), [(4, 1), (1, 0), (0, 0)])
def test_a_problem_can_require_working(total, marks):
    assert suggested("x = 6", marks=total, needs_working=True).value == marks


def test_a_mistake_is_not_charged_again_in_a_later_part(assignment, submit):
    first, second = assignment.paper.problems.all()
    Problem.objects.filter(pk=first.pk).update(
        text="A floor is 12 m by 7 m. Find its area.", answer="84", marks=2
    )
    Problem.objects.filter(pk=second.pk).update(
        text="Tiles cost £3 a square metre. Find the cost.", answer="252", marks=2
    )
    second.uses.add(first)
    parts = submit("12 × 7 = 74"), submit("74 × 3 = 222", problem="2")
    bare = submit("12 × 7 = 74", "Zoë"), submit("222", "Zoë", "2")
    run_jobs()
    assert [mark_for(fresh(each)).value for each in (*parts, *bare)] == [1, 2, 1, 1]
