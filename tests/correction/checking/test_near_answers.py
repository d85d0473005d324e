"""The key's value is on the page, but the work does not give it as the answer. None may pass."""

import pytest

from tests.correction.helpers import mark

ROOTS = ("Solve x^2 - x - 6 = 0", "x = 3 or x = -2")
SHARE = ("Find 35% of 240.", "84")
INEQUALITY = ("Solve 5 - 2x < 13", "x > -4")
PERCENTAGE = ("Write 3/4 as a percentage.", "75%")
FILM = ("A film starts at 14:45 and lasts 90 minutes. When does it end?", "16:15")
CUBIC = (
    "x - 2 is a factor of f(x) = 2x^3 + ax^2 - 13x + 6. Find a, and hence factorise f(x).",
    "a = 1; f(x) = (x - 2)(2x - 1)(x + 3)",
)
PRICE = ("A coat costs £240. It goes up by 35%. Find the new price.", "£324")


def marked(question, working):
    problem, key = question
    return mark(problem, working, key)


@pytest.mark.parametrize(
    ("question", "working", "doubt"),
    [
        (ROOTS, "x = 3 or x = -2 | Answer: 3", "keeps only some"),
        (ROOTS, "x = 3 or x = -2 | x can't be negative so x = 3", "keeps only some"),
        (ROOTS, "x = 3 or x = -2 | reject -2", "seems to reject"),
        (("Write 3/8 as a decimal.", "0.375"), "37.5%", "Check the form"),
        (("Write 2 1/3 as an improper fraction.", "7/3"), "2 1/3", "Check the form"),
        (("A fair die is rolled. Find the probability of a six.", "1/6"), "1:6", "Check the form"),
        (SHARE, "not 84", "seems to reject"),
        (SHARE, "48 or 84", "another is given"),
        (SHARE, "0.35 x 240 = 84%", "as a percentage"),
    ],
)
def test_an_answer_that_the_student_does_not_stand_by_is_left_to_the_teacher(
    question, working, doubt
):
    result = marked(question, working)
    assert result.status == "unsure"
    assert doubt in result.message


@pytest.mark.parametrize(
    ("question", "working", "step"),
    [
        (INEQUALITY, "-2x < 8 | -x < 4", 1),
        (PERCENTAGE, "3/4 = 0.75", 0),
        (FILM, "4:15 am", 0),
        (CUBIC, "8 + 4a - 26 + 6 + 8 = 0 | a = 1 | f(x) = (x - 2)(2x^2 + 5x - 3)", 2),
        (SHARE, "0.35 x 240 = 84 | 240 - 84 = 156", 1),
    ],
)
def test_work_that_stops_short_of_the_answer_or_goes_past_it_is_faulted(question, working, step):
    result = marked(question, working)
    assert (result.status in ("flagged", "corrected"), result.first_wrong) == (True, step)


@pytest.mark.parametrize(
    ("question", "working"),
    [
        (ROOTS, "x = 3 or x = -2 | so x = 3 | and x = -2"),
        (INEQUALITY, "-2x < 8 | -4 < x"),
        (PERCENTAGE, "3/4 = 0.75 | 0.75 x 100 = 75"),
        (FILM, "4:15 pm"),
        (SHARE, "0.35 x 240 = 84 | 84/240 = 0.35"),
        (("Work out 1/4 + 1/2", "3/4"), "3/4 or 0.75"),
    ],
)
def test_their_right_neighbours_are_cleared(question, working):
    assert marked(question, working).status == "correct"


@pytest.mark.parametrize(
    ("question", "working"),
    [
        (INEQUALITY, "-2x < 8 | x > -4 | x = -3"),
        (("Which is prime?\nA: 9\nB: 11\nC: 15", "B"), "all odd numbers are prime | B"),
        (("Solve 2x + 3 = 11", "x = 4"), "2x = 8 | x = 8/2"),
        (("Tom has 12 sweets and eats 5. How many are left?", "7"), "12 - 5 = 7 | so 5 are left"),
    ],
)
def test_an_ending_that_a_teacher_might_not_accept_is_never_proved(question, working):
    assert marked(question, working).basis != "proved"


def test_a_wrong_count_is_not_taken_for_a_rounding_of_the_right_one():
    problem = "Jo has 120 cards and Al has a tenth as many. How many more has Jo than Al?"
    worked = ["120 / 10 = 12", "120 - 12 = 108"]
    result = mark(problem, "120 / 10 = 12 | 120 - 10 = 110", "108", reference=worked)
    assert (result.status, result.first_wrong) == ("corrected", 1)


def test_a_number_that_is_only_recited_from_the_problem_is_not_the_answer():
    median = ("Find the median of 14, 9, 18, 20, 11, 16, 15.", "15")
    working = "The middle of 14, 9, 18, 20, 11, 16, 15 is the fourth. | The median is 20."
    assert marked(median, working).status == "flagged"


def test_a_range_that_ends_at_2pi_is_in_radians():
    question = ("Solve sin(2x) = cos(x) for 0 <= x < 2pi.", "pi/6, pi/2, 5pi/6, 3pi/2")
    result = marked(question, "2sinxcosx = cosx | 2sinx = 1 | x = pi/6, 5pi/6")
    assert (result.first_wrong, "loses a solution" in result.explanation) == (1, True)


def test_a_slip_in_building_up_a_percentage_is_blamed_where_it_is_made():
    result = marked(PRICE, "10% = £24 | 30% = £62 | 5% = £12 | 35% = £74 | 240+74 = £314")
    assert (result.first_wrong, result.explanation) == (1, "30% × 240 is 72, not 62.")
    assert result.correction[-1].text == "240+84 = £324"


def test_an_uncertainty_may_be_given_with_both_signs():
    problem = "A mass is 64.0 g, give or take 1.6 g. Find its percentage uncertainty."
    assert mark(problem, "1.6/64 x 100 = 2.5 | so +/- 2.5%", "2.5%").status == "correct"
