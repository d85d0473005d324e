"""Wrong set-ups with flawless arithmetic, which only a right solution can show up."""

import itertools

import pytest

from correction import Problem, correct
from correction.evidence.differences import in_words
from correction.reading.dialect import Dialect
from correction.reading.lines import read
from tests.correction.helpers import lines, mended, verdicts

BAKERY = (
    "A baker makes 15 trays of 12 rolls every day. She keeps 20 rolls a day for her cafe and "
    "sells the rest. How many rolls does she sell in a week?"
)
WORKED = (
    "She bakes 15 × 12 = 180 rolls a day. | She sells 180 - 20 = 160 rolls a day. | "
    "In a week she sells 160 × 7 = 1120 rolls."
)


def mark(working, *, key="1120", worked=WORKED, classmates=()):
    problem = Problem(BAKERY, answer=key, reference=lines(worked) if worked else ())
    return correct(problem, lines(working), classmates=[lines(other) for other in classmates])


@pytest.mark.parametrize(
    ("working", "step", "error_type", "explanation", "correction"),
    [
        (
            "15 × 12 = 180 | 180 - 20 = 160 | Over 6 days that is 160 × 6 = 960 rolls.",
            2,
            "units",
            "This uses 6 days, but a week has 7 days.",
            "15 × 12 = 180 | 180 - 20 = 160 | Over 7 days that is 160 × 7 = 1120 rolls.",
        ),
        (
            "Baked: 15 + 12 = 27 | Sold: 27 - 20 = 7 | Week: 7 × 7 = 49",
            0,
            "logical",
            "This adds where it should multiply: 15 × 12, not 15 + 12.",
            "Baked: 15 × 12 = 180 | Sold: 180 - 20 = 160 | Week: 160 × 7 = 1120",
        ),
        (
            "15 × 12 = 180 | She keeps 35 rolls, so she sells 180 - 35 = 145. | 145 × 7 = 1015",
            1,
            "misread",
            "This uses 35 rolls, but the problem says 20 rolls.",
            "15 × 12 = 180 | She keeps 20 rolls, so she sells 180 - 20 = 160. | 160 × 7 = 1120",
        ),
        (
            "15 × 12 = 180 | In a week she sells 180 × 7 = 1260 rolls.",
            1,
            "logical",
            "This uses 180 where it needs 160 rolls, which is 180 - 20.",
            "15 × 12 = 180 | She sells 180 - 20 = 160 rolls a day. | "
            "In a week she sells 160 × 7 = 1120 rolls.",
        ),
        (
            "15 × 12 = 180 | 180 - 20 = 160 | 160 × 7 = 1120 | 1120 ÷ 15 = 74.67",
            3,
            "logical",
            "Line 3 already answers the question, and this goes past it.",
            "15 × 12 = 180 | 180 - 20 = 160 | 160 × 7 = 1120",
        ),
        (
            "15 × 12 = 180 | 180 - 20 = 160",
            1,
            "incomplete",
            "The working stops before the answer. The worked solution goes on to "
            "“In a week she sells 160 × 7 = 1120 rolls”.",
            "15 × 12 = 180 | 180 - 20 = 160 | In a week she sells 160 × 7 = 1120 rolls.",
        ),
    ],
)
def test_a_wrong_set_up_is_named_and_mended(working, step, error_type, explanation, correction):
    result = mark(working)
    assert (result.first_wrong, result.error_type, result.basis) == (step, error_type, "likely")
    assert (result.explanation, mended(result)) == (explanation, correction)


def test_the_same_sums_in_another_grouping_are_no_mistake():
    result = mark("12 × 7 = 84 | 84 × 15 = 1260 | 20 × 7 = 140 | 1260 + 140 = 1400")
    assert verdicts(result) == "right right right wrong"
    assert mended(result) == "12 × 7 = 84 | 84 × 15 = 1260 | 20 × 7 = 140 | 1260 - 140 = 1120"


def test_an_equation_that_leaves_a_term_out_is_mended_as_an_equation():
    problem = Problem(
        "Four tickets and a $9 booking fee cost $61. What does one ticket cost?",
        answer="13",
        reference=["The tickets cost 61 - 9 = 52 dollars.", "One costs 52 / 4 = 13 dollars."],
    )
    result = correct(problem, ["4t = 61", "t = 15.25"])
    assert (result.first_wrong, mended(result)) == (0, "4t + 9 = 61 | t = 13")


def test_a_worked_solution_stands_in_for_a_missing_key():
    result = mark("15 × 12 = 180 | 180 + 20 = 200 | 200 × 7 = 1400", key=None)
    assert (result.first_wrong, result.answer) == (1, "1120")


def test_with_only_a_key_a_wrong_set_up_is_found_by_replay_and_not_mended():
    result = mark("15 × 12 = 180 | 180 + 20 = 200 | 200 × 7 = 1400", worked=None)
    assert (result.status, result.first_wrong, result.correction) == ("flagged", 1, ())
    assert result.explanation == "This adds where it should subtract: 180 - 20, not 180 + 20."


def test_work_that_cannot_be_saved_gets_another_way_instead_of_a_correction():
    result = mark("20 - 15 = 5 | 5 + 12 = 17")
    assert (result.status, result.correction) == ("flagged", ())
    assert result.another_way == tuple(lines(WORKED))


BY_DAY = "My gran's way: 15 × 12 = 180 | Scrumptious leftovers: 180 - 20 = 160 | 160 × 7 = 1120"
BY_WEEK = "15 × 7 = 105 | 105 × 12 = 1260 | 20 × 7 = 140 | 1260 - 140 = 1120"
ALSO_WRONG = "15 × 12 = 180 | 180 × 7 = 1260"


def test_a_classmates_sum_is_borrowed_but_never_their_words():
    result = mark(
        "15 × 12 = 180 | She sells 180 × 7 = 1260 in all.", worked=None, classmates=[BY_DAY]
    )
    assert mended(result) == "15 × 12 = 180 | 180 - 20 = 160 | She sells 160 × 7 = 1120 in all."
    assert "crumptious" not in str(result)


def test_the_nearest_classmate_is_followed_whatever_the_order():
    working = "15 × 7 = 105 | 105 × 12 = 1260"
    orders = itertools.permutations([BY_DAY, BY_WEEK, ALSO_WRONG])
    results = {mark(working, worked=None, classmates=order) for order in orders}
    assert [mended(result) for result in results] == [BY_WEEK]


def test_a_wrong_classmate_is_no_evidence():
    working = "15 + 12 = 27 | 27 - 20 = 7 | 7 × 7 = 49"
    assert mark(working, worked=None, classmates=[ALSO_WRONG]) == mark(working, worked=None)


def test_a_wrong_key_is_not_reached_by_way_of_the_worked_solution():
    result = mark("15 × 12 = 180 | 180 - 20 = 160 | 160 × 6 = 960", key="800")
    assert result.correction == ()


def test_a_label_keeps_its_own_quantity():
    problem = Problem(
        "Tickets cost $19 for an adult and $11 for a child. What do 3 adults and 8 children pay?",
        answer="145",
        reference=["The adults pay 3 × 19 = 57.", "The children pay 8 × 11 = 88.", "57 + 88 = 145"],
    )
    result = correct(problem, ["children: 8 x 19 = 152", "adults: 3 x 11 = 33", "152 + 33 = 185"])
    assert mended(result) == "children: 8 x 11 = 88 | adults: 3 x 19 = 57 | 88 + 57 = 145"


def test_a_noun_agrees_with_its_new_number():
    problem = Problem("A 6 m ribbon is cut into 60 cm pieces. How many pieces?", answer="10")
    result = correct(problem, ["6 m = 60 cm", "60 ÷ 60 = 1 piece"])
    assert mended(result) == "6 m = 600 cm | 600 ÷ 60 = 10 pieces"


def test_a_number_that_is_announced_changes_with_its_sum():
    result = mark("15 × 12 = 180 | She sells 150 rolls because 180 - 20 = 150 | 150 × 7 = 1050")
    assert mended(result) == (
        "15 × 12 = 180 | She sells 160 rolls because 180 - 20 = 160 | 160 × 7 = 1120"
    )


def test_a_value_on_the_way_is_not_taken_for_the_answer():
    problem = Problem(
        "Ida has 36 sweets. She eats 2 on each weekend day and 1 on other days. How many weeks?",
        answer="4",
        reference=["2 × 2 = 4", "5 × 1 = 5", "4 + 5 = 9", "36 ÷ 9 = 4"],
    )
    result = correct(problem, ["2 × 2 = 4", "6 × 1 = 6", "4 + 6 = 10", "36 ÷ 10 = 3.6"])
    assert mended(result) == "2 × 2 = 4 | 5 × 1 = 5 | 4 + 5 = 9 | 36 ÷ 9 = 4"


def test_a_remark_on_the_wrong_answer_goes_with_it():
    result = mark("15 + 12 = 27 | 20 - 27 = -7 | -7 × 7 = -49 | So her sales are negative.")
    assert result.status == "corrected"
    assert "negative" not in mended(result)


def test_a_sum_that_leads_nowhere_does_not_stay():
    problem = Problem(
        "A cut heals in 5 times 3 days. Jo then waits 4 days, and then 3 weeks. How many days?",
        answer="40",
        reference=["5 × 3 = 15", "15 + 4 = 19", "3 × 7 = 21", "19 + 21 = 40"],
    )
    working = ["5 × 3 = 15", "15 + 4 = 19", "21 - 19 = 2", "So it takes 19 + 2 = 21 days."]
    result = correct(problem, working)
    assert result.status == "corrected"
    assert "19 + 2 = 21" not in mended(result)
    assert "40" in result.correction[-1].text


@pytest.mark.parametrize(
    ("own", "true", "said"),
    [
        ("5/8 × 4/8", "5/8 × 3/8", "This uses 4 in place of 3."),
        ("y = 7/x", "y = 7/x²", "A power is missing."),
        ("20 cos 30", "20 sin 30", "This uses cos in place of sin."),
        ("25 + 18", "25 - 18", "This adds where it should subtract."),
        ("34 - 32", "34 - 32 + 4", "This leaves out the 4."),
        ("34 - 32", "7 × 9 + 32", None),
    ],
)
def test_one_difference_between_two_lines_is_put_in_words(own, true, said):
    assert in_words(*(read(x, Dialect()).claims[0].expr for x in (own, true))) == said


def test_in_a_large_class_the_one_right_solution_is_still_found():
    wrong = [f"15 × 12 = 180 | 180 × {n} = {180 * n}" for n in range(100, 200)]
    result = mark(ALSO_WRONG, worked=None, classmates=[*wrong, BY_DAY])
    assert mended(result) == "15 × 12 = 180 | 180 - 20 = 160 | 160 × 7 = 1120"
