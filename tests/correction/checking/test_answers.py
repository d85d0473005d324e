import pytest

from tests.correction.helpers import mark, verdicts

DISPUTE = "The key disagrees with the problem as it is written. Please check the key."
CHOICE = "What is 15% of 60?\nA) 4\nB) 9\nC) 15\nD) 45"


@pytest.mark.parametrize(
    ("problem", "key", "working"),
    [
        ("Solve 3x = 18", "6", "3x = 18 | x = 6"),
        ("Solve 2x = 1", r"$x = \frac{1}{2}$", "2x = 1 | x = 0.5"),
        ("Solve x² = 9", "x = 3 or x = -3", "x² = 9 | x = ±3"),
        ("Solve 2x > 6", "(3, ∞)", "2x > 6 | x > 3"),
        ("How far are 3 laps of 400 m?", "1.2 km", "3 × 400 = 1200 m"),
    ],
)
def test_a_key_may_be_written_in_another_way_than_the_answer(problem, key, working):
    result = mark(problem, working, key)
    assert (result.status, result.message) == ("correct", None)


def test_a_right_solution_stands_against_a_wrong_key():
    result = mark("Solve 3x + 1 = 19", "3x = 18 | x = 6", "x = 5")
    assert (result.status, result.basis, result.message) == ("correct", "proved", DISPUTE)


def test_agreeing_with_a_wrong_key_does_not_make_a_solution_right():
    result = mark("Solve 3x + 1 = 19", "3x = 18 | x = 5", "x = 5")
    assert (verdicts(result), result.answer, result.message) == ("right wrong", "6", DISPUTE)


def test_a_problem_in_words_with_no_key_is_unsure():
    result = mark("Pens cost 40p each. What do 3 pens cost?", "3 × 40 = 120")
    assert (result.status, result.first_wrong) == ("unsure", None)
    assert "no key" in result.message


def test_an_answer_that_the_teacher_also_accepts_is_correct():
    problem, working = "Name a multiple of 7 between 20 and 30.", "4 × 7 = 28"
    assert mark(problem, working, "21").status == "flagged"
    assert mark(problem, working, "21", alternatives=["28"]).status == "correct"


@pytest.mark.parametrize(
    ("problem", "start", "ruled_out", "wanted"),
    [
        ("Work out 1/8 + 5/8 in its simplest form.", "1/8 + 5/8", "6/8", "3/4"),
        ("Give the exact value of √8 + √2.", "√8 + √2", "4.24", "3√2"),
        ("Work out 2/3 + 5/3 as a mixed number.", "2/3 + 5/3", "7/3", "2 1/3"),
        ("Work out 300 × 150 in standard form.", "300 × 150", "45 × 10^3", "4.5 × 10^4"),
        ("Rationalise the denominator of 6/√12", "6/√12", "3/√3", "√3"),
        ("Work out 10 ÷ 7 to 2 decimal places.", "10 ÷ 7", "1.4286", "1.43"),
        ("Work out 1234 × 2 to 2 significant figures.", "1234 × 2", "2468", "2500"),
    ],
)
def test_the_right_value_must_be_in_the_form_that_is_asked_for(problem, start, ruled_out, wanted):
    assert mark(problem, f"{start} = {wanted}").status == "correct"
    result = mark(problem, f"{start} = {ruled_out}")
    assert (result.first_wrong, result.error_type) == (0, "form")


def test_the_teachers_choice_of_form_overrules_the_wording():
    working = "1/8 + 5/8 = 6/8"
    assert mark("Work out 1/8 + 5/8 in its simplest form.", working, form="any").status == "correct"
    assert mark("Work out 1/8 + 5/8", working).status == "correct"
    assert mark("Work out 1/8 + 5/8", working, form="simplest").error_type == "form"


@pytest.mark.parametrize(
    ("problem", "key", "answer", "status"),
    [
        ("Solve 3(x - 2) = 12", None, "x = 6", "correct"),
        ("Solve 3(x - 2) = 12", None, "6", "correct"),
        ("Solve 3(x - 2) = 12", None, "x = 17", "flagged"),
        ("Solve x² = 49", None, "x = 7", "flagged"),
        ("Pens cost 40p each. What do 3 pens cost?", "120", "120", "correct"),
        ("Pens cost 40p each. What do 3 pens cost?", "120", "43", "flagged"),
        ("Pens cost £1.20 each. What do 3 pens cost?", "3.60", "360p", "correct"),
        ("Pens cost £1.20 each. What do 3 pens cost?", "3.60", "£360", "flagged"),
        (CHOICE, "B", "B", "correct"),
        (CHOICE, "B", "9", "correct"),
        (CHOICE, "B", "C", "flagged"),
    ],
)
def test_a_bare_answer_is_marked_and_no_working_is_invented(problem, key, answer, status):
    result = mark(problem, answer, key)
    assert (result.status, result.correction) == (status, ())


@pytest.mark.parametrize(
    ("problem", "answer", "misconception"),
    [
        ("Work out 1/2 + 1/3", "2/5", "adding-tops-and-bottoms"),
        ("Work out 2 + 3 × 4", "20", "left-to-right"),
        ("Solve 3(x - 2) = 12", "x = 14/3", "partial-distribution"),
        ("Solve 3(x - 2) = 12", "x = 1017", None),
    ],
)
def test_a_bare_answer_is_traced_to_what_likely_produced_it(problem, answer, misconception):
    result = mark(problem, answer)
    assert (result.status, result.misconception) == ("flagged", misconception)


def test_the_cause_of_a_bare_answer_is_never_called_proved():
    assert mark("Solve 3(x - 2) = 12", "x = 14/3").basis == "likely"
