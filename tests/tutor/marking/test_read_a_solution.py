from dataclasses import replace

import pytest

from correction import (
    MISCONCEPTIONS,
    Basis,
    Change,
    CorrectedLine,
    ErrorType,
    Result,
    Status,
    StepResult,
    Verdict,
)
from tests.helpers import run_jobs, store
from tutor.marking.models import Submission
from tutor.marking.side_by_side import side_by_side
from tutor.review.amending import RIGHT, Amendment
from tutor.review.deciding import decide

MENDED = Result(
    status=Status.CORRECTED,
    first_wrong=0,
    error_type=ErrorType.FORMULA_MISUSE,
    explanation="The 3 multiplies both terms.",
    basis=Basis.LIKELY,
    steps=(
        StepResult(verdict=Verdict.WRONG, reason="The 3 multiplies both terms."),
        StepResult(verdict=Verdict.UNCHECKED, reason="There is nothing to check."),
        StepResult(verdict=Verdict.CARRIED),
    ),
    correction=(
        CorrectedLine(text="3x - 6 = 12", change=Change.FIXED, source=0, marked=((5, 6),)),
        CorrectedLine(text="3x = 18", change=Change.RECOMPUTED, source=2),
        CorrectedLine(text="x = 6", change=Change.ADDED, source=None),
    ),
)


@pytest.fixture
def mended(submit):
    submission = submit("3x - 2 = 12\nhmm\n3x = 14")
    store(submission, MENDED)
    return Submission.objects.get(pk=submission.pk)


def test_steps_line_up_with_what_became_of_them(mended):
    rows = [
        (pair.number, pair.step and pair.step.word, pair.line and pair.line.word)
        for pair in side_by_side(mended).pairs
    ]
    assert rows == [
        (1, "Wrong", "Fixed"),
        (2, "Not checked", "Left out"),
        (3, "Carried", "Reworked"),
        (None, None, "Added"),
    ]


def test_steps_that_are_left_out_come_before_the_lines_that_replace_them(submit):
    lines = [(Change.ADDED, None), (Change.KEPT, 1), (Change.ADDED, None)]
    correction = tuple(CorrectedLine(text="x", change=how, source=step) for how, step in lines)
    store(submit("a\nb\nc"), replace(MENDED, correction=correction))
    rows = [(pair.number, pair.line.word) for pair in side_by_side(Submission.objects.get()).pairs]
    assert rows == [(1, "Left out"), (None, "Added"), (2, "Kept"), (3, "Left out"), (None, "Added")]


def test_another_way_is_shown_apart_from_the_students_work(client, submit):
    submission = submit("64")
    store(submission, Result(status=Status.FLAGGED, another_way=("Take it from the total",)))
    work, apart = client.get(submission.get_absolute_url()).text.split("Another way to do it")
    assert "Take it from the total" in apart
    assert "Take it from the total" not in work


def test_a_result_that_was_stored_without_another_way_still_opens(client, mended):
    del mended.result.output["another_way"]
    mended.result.save()
    page = client.get(mended.get_absolute_url()).text
    assert "Reworked" in page
    assert "Another way" not in page


@pytest.mark.parametrize("basis", Basis)
def test_likely_is_told_from_proved(client, submit, assignment, basis):
    submission = submit("a\nb\nc")
    store(submission, replace(MENDED, basis=basis))
    solution, markbook = (
        client.get(each.get_absolute_url()).text for each in (submission, assignment)
    )
    assert ("Proved" in solution) is (basis is Basis.PROVED)
    assert ("Likely, but not proved" in markbook) is (basis is Basis.LIKELY)


def test_the_page_names_the_mistake_once_and_says_how_sure_it_is(client, mended):
    page = client.get(mended.get_absolute_url()).text
    assert "Rule misused" in page
    assert page.count("The 3 multiplies both terms.") == 1
    assert "Likely, but not proved" in page
    assert r"\htmlClass{changed}" in page


@pytest.fixture
def corrected(submit):
    def corrected(text):
        submission = submit(text)
        run_jobs()
        return Submission.objects.get(pk=submission.pk)

    return corrected


def test_a_misconception_is_named_with_a_hint_for_the_student(client, corrected):
    submission = corrected("3x - 2 = 12\n3x = 14\nx = 14/3")
    page = client.get(submission.get_absolute_url()).text
    assert MISCONCEPTIONS["partial-distribution"] in page
    assert submission.result.output["hint"] in page


def test_a_bare_answer_has_a_cause_and_no_invented_working(client, corrected):
    submission = corrected("x = 14/3")
    assert MISCONCEPTIONS["partial-distribution"] in client.get(submission.get_absolute_url()).text
    assert not side_by_side(submission).is_mended


def test_a_step_that_is_only_likely_says_so(submit):
    submission = submit("3 × 6 = 18\n18 + 2 = 20")
    steps = tuple(StepResult(verdict=Verdict.RIGHT, basis=basis) for basis in Basis)
    store(submission, Result(status=Status.CORRECT, steps=steps))
    marking = side_by_side(Submission.objects.get())
    assert [pair.step.word for pair in marking.pairs] == ["Right", "Likely right"]


def test_an_unfinished_solution_stays_right_as_far_as_it_goes(corrected):
    _, last, added = side_by_side(corrected("3x - 6 = 12\n3x = 18")).pairs
    assert (last.step.word, last.step.note) == ("Right", "The solution stops here.")
    assert (added.step, added.line.word) == (None, "Added")


def test_the_teachers_decision_wins(client, mended, teacher):
    decide([mended], teacher, Amendment(RIGHT), comment="Fine.")
    page = (
        client.get(mended.get_absolute_url())
        .text.partition("<article")[2]
        .partition("</article")[0]
    )
    assert "Fine." in page
    assert "Rule misused" not in page
    assert "Wrong" not in page


def test_a_solution_past_a_limit_says_so_and_still_shows_the_work(client, submit):
    submission = submit("one more\n" * 201)
    run_jobs()
    page = client.get(submission.get_absolute_url()).text
    assert "The solution has 201 steps, and the limit is 200." in page
    assert "one more" in page


def test_the_page_leads_to_the_same_problem_by_the_next_student(submit):
    amara, jose, zoe = (submit("x = 6", student=name) for name in ("Amara", "José", "Zoë"))
    submit("x > -3", student="Zoë", problem="2")
    assert jose.neighbours() == (amara, zoe)
    assert zoe.neighbours() == (jose, None)


def test_progress_is_polled_until_nothing_waits(client, assignment, submit):
    submit("x = 6")
    url = assignment.get_absolute_url()
    page = client.get(url).text
    assert "0 of 1 done" in page
    assert "every 1s" in page
    run_jobs()
    assert "every 1s" not in client.get(url).text
