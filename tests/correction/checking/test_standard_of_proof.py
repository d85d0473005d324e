"""Teachers approve proved work unread, so each condition has a case that meets it and one not."""

import pytest

from tests.correction.helpers import mark, verdicts

EQUATION = "Solve 3(x - 2) = 12"
PENS = "Pens cost 14p each. Ana buys 6 pens and a ruler for 35p. How many pence does she spend?"
WORKED = ["6 × 14 = 84", "84 + 35 = 119"]


def verdict(result):
    return f"{result.status} {result.basis}"


def test_a_false_line_that_is_read_whole_and_spoils_the_answer_is_proved():
    result = mark(EQUATION, "3x - 2 = 12 | 3x = 14 | x = 14/3")
    assert (verdict(result), result.first_wrong) == ("corrected proved", 0)


def test_a_mistake_is_not_proved_below_a_line_that_could_not_be_read():
    result = mark(EQUATION, "3x ⊕ (6 = = 12 | 3x - 6 = 12 | 3x = 6 | x = 2")
    assert (result.first_wrong, result.basis) == (2, "likely")


@pytest.mark.parametrize(
    ("working", "basis"),
    [
        ("3x - 2 = 12 | 3x = 10 | x = 10/3", "proved"),
        ("3x - 2 = 12 | 3x = 10 so x = 10/3", "likely"),
    ],
)
def test_the_first_of_two_false_lines_is_proved_only_where_each_line_is_one_claim(working, basis):
    result = mark(EQUATION, working)
    assert (result.first_wrong, result.basis) == (0, basis)


def test_a_false_sum_in_a_story_is_proved_if_the_answer_comes_of_it():
    result = mark(PENS, "6 × 14 = 74 | 74 + 35 = 109", "119", reference=WORKED)
    assert (verdict(result), result.first_wrong) == ("corrected proved", 0)


def test_a_true_sum_that_is_the_wrong_one_is_only_likely():
    result = mark(PENS, "6 × 14 = 84 | 84 - 35 = 49", "119", reference=WORKED)
    assert (result.first_wrong, result.basis) == (1, "likely")


def test_right_work_on_a_story_is_proved_by_another_method_too():
    result = mark(PENS, "6 × 10 = 60 | 6 × 4 = 24 | 60 + 24 + 35 = 119", "119", reference=WORKED)
    assert verdict(result) == "correct proved"


def test_a_right_answer_beside_a_doubtful_line_is_left_to_the_teacher():
    result = mark(PENS, "6 × 14 = 48 | 84 + 35 = 119", "119", reference=WORKED)
    assert (result.status, result.first_wrong) == ("unsure", None)
    assert "line 1" in result.message


def test_two_slips_that_cancel_are_flagged_but_never_proved():
    result = mark(EQUATION, "3x - 2 = 12 | 3x = 18 | x = 6", "x = 6")
    assert (result.first_wrong, result.basis) == (0, "likely")


@pytest.mark.parametrize(
    ("working", "status"), [("6 × 14 = 74 | 74 + 35 = 109", "flagged"), ("119", "correct")]
)
def test_where_the_teachers_own_solution_is_faulted_only_the_answer_is_judged(working, status):
    result = mark(PENS, working, "119", reference=["6 × 14 = 48", "48 + 35 = 119"])
    assert (verdict(result), result.first_wrong) == (f"{status} likely", None)
    assert set(verdicts(result).split()) == {"unchecked"}


def test_a_key_is_disputed_where_the_problem_was_read_whole():
    result = mark(EQUATION, "3x = 18 | x = 6", "x = 4")
    assert (result.status, "check the key" in result.message) == ("correct", True)


@pytest.mark.parametrize(
    ("problem", "working", "key"),
    [
        ("Find k if x - 1 is a factor of x² + kx + 5.", "1 + k + 5 = 0 | k = -6", "k = -6"),
        ("Simplify (2 + i)(3 - i).", "6 + i + 1 | 7 + i", "7 + i"),
    ],
)
def test_mathematics_that_is_not_understood_is_no_reason_to_doubt_the_key(problem, working, key):
    result = mark(problem, working, key)
    assert (result.status, result.message) == ("correct", None)


def test_sums_that_were_not_checked_are_not_called_right():
    result = mark("Find the determinant of the matrix A.", "det A = ad ⊖ bc | 14", "10")
    assert result.status == "flagged"
    assert "sums are right" not in result.explanation
