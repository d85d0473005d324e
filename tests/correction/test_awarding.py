"""Marking by a scheme."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from correction import EarlierPart, Problem, correct, draft_scheme, mark_points
from correction.rows import correct_rows
from tests.correction.corpora import cases_of
from tests.correction.helpers import lines, seeded

SOLVE = {
    "text": "Solve 3(x - 2) = 12",
    "answer": "x = 6",
    "reference": ["3x - 6 = 12", "3x = 18", "x = 6"],
}
SCHEME = ["M1 for 3x - 6 = 12 oe", "M1 for 3x = 18", "A1 cao"]
CIRCLE = {"text": "A circle has radius 4.9 cm. Find its area.", "answer": "75.43"}


def marked(working, scheme=SCHEME, problem=SOLVE, **more):
    return correct(Problem(**problem, scheme=scheme, **more), lines(working))


@pytest.mark.parametrize(
    ("line", "awards"),
    [
        ("M1 for 3x = 18 oe", [(1, "3x = 18")]),
        ("dM1 for their 12 × 4", [(1, "their 12 × 4")]),
        ("A1ft awrt 3.14", [(1, "3.14")]),
        ("A1 for 12 ft", [(1, "12 ft")]),
        ("m1 a1 for 5x = 10", [(2, "5x = 10")]),
        ("B2 for 12 and 15, or B1 for 12", [(2, "12 and 15"), (1, "12")]),
        ("B2 (B1 for 3x)", [(2, ""), (1, "3x")]),
        ("1 pt: sets up the equation", [(1, "sets up the equation")]),
        ("Finds the area (2 marks)", [(2, "Finds the area")]),
        ("Labels the axes", [(1, "Labels the axes")]),
    ],
)
def test_a_point_is_read_as_it_is_written(line, awards):
    (point,) = mark_points([line])
    assert [(award.marks, award.wording) for award in point.awards] == awards


def test_each_point_has_the_line_that_earned_it():
    result = marked("12 = 3x - 6 | 3x = 18 | x = 5")
    assert (result.awarded, result.earned_at) == ((1, 1, 0), (0, 1, None))


def test_a_method_that_is_not_there_earns_nothing():
    assert marked("3x - 2 = 12 | 3x = 14 | x = 14/3").awarded[::2] == (0, 0)


def test_copying_the_question_earns_nothing():
    assert marked("3(x - 2) = 12 | 3x - 2 = 12 | 3x = 14 | x = 14/3").awarded[0] == 0


def test_an_expression_is_not_its_factors():
    problem = {"text": "Solve x^2 = 5x + 14", "answer": "x = 7 or x = -2"}
    scheme = ["M1 for x^2 - 5x - 14 = 0", "M1 for (x - 7)(x + 2)", "A1 both"]
    assert (
        marked("x^2 - 5x - 14 = 0 | (x + 7)(x - 2) = 0 | x = -7 or x = 2", scheme, problem).awarded[
            1
        ]
        != 1
    )
    assert marked("x^2 - 5x - 14 = 0 | (x - 7)(x + 2) = 0 | x = 7", scheme, problem).earned_at[
        :2
    ] == (0, 1)


@pytest.mark.parametrize(("ending", "marks"), [("cm²", 1), ("cm", 0), ("", 0)])
def test_a_slip_keeps_the_method_and_the_units_are_marked_apart(ending, marks):
    problem = {
        "text": "A triangle has base 19 cm and height 5 cm. Find its area.",
        "answer": "47.5 cm²",
    }
    scheme = ["M1 for 1/2 × 19 × 5", "A1 47.5", "B1 for the units, cm²"]
    awarded = marked(f"19 × 5 = 85 | 85 ÷ 2 = 42.5 {ending}", scheme, problem).awarded
    assert awarded[2] == marks
    assert awarded[0] == 1 or not marks


@pytest.mark.parametrize(
    ("scheme", "awarded"),
    [
        (["B2 for 3x(2x + 3), or B1 for 3(2x² + 3x)"], (1,)),
        (["B2 for 3x(2x + 3)", "or B1 for 3(2x² + 3x) or x(6x + 9)"], (0, 1)),
    ],
)
def test_unfinished_work_earns_what_its_last_line_shows(scheme, awarded):
    problem = {"text": "Factorise fully 6x² + 9x", "answer": "3x(2x + 3)"}
    assert marked("3(2x^2+3x)", scheme, problem).awarded == awarded


def test_a_bare_answer_is_not_the_working_that_has_its_value():
    problem = {
        "text": "Work out 2 1/3 + 1 3/4 as a mixed number. Show all your working.",
        "answer": "4 1/12",
    }
    scheme = ["M1 for 28/12 + 21/12 oe", "M1 for 49/12", "A1"]
    assert marked("4 1/12", scheme, problem).awarded == (0, 0, 1)
    assert marked("28/12+21/12=49/12", scheme, problem).awarded[:2] == (1, 1)


def test_another_valid_method_gets_full_marks():
    assert marked("x - 2 = 4 | x = 6").awarded == (1, 1, 1)


def test_a_bare_answer_loses_the_method_only_if_working_was_demanded():
    assert marked("x = 6").awarded == (1, 1, 1)
    assert marked("x = 6", needs_working=True).awarded == (0, 0, 1)
    asked = {**SOLVE, "text": "Solve 3(x - 2) = 12. You must show your working."}
    assert marked("x = 6", problem=asked).awarded == (0, 0, 1)


def test_a_method_on_the_students_own_wrong_value_is_earned():
    problem = {
        "text": "278 pupils and 14 adults each pay £6. How much is paid?",
        "answer": "1752",
        "reference": ["278 + 14 = 292", "292 × 6 = 1752"],
    }
    scheme = ["B1 for 292", "M1 for their total × 6", "A1 1752"]
    assert marked("278 + 14 = 282 | 282 × 6 = 1692", scheme, problem).awarded == (0, 1, 0)


@pytest.mark.parametrize(
    ("point", "marks"),
    [
        ("A1 75.43", 0),
        ("A1 awrt 77", 1),
        ("A1 for 75 to 77", 1),
        ("A1 answer in the range 75.4 to 75.5", 0),
    ],
)
def test_a_range_or_a_rounding_allows_more_than_the_key(point, marks):
    assert marked("3.2 × 4.9² = 76.83", ["M1 for πr²", point], CIRCLE).awarded[1] == marks


@pytest.mark.parametrize(("point", "marks"), [("A1 15/20 isw", 1), ("A1 15/20 cao", 0)])
def test_later_work_is_ignored_only_where_the_scheme_says(point, marks):
    problem = {"text": "Work out 3/5 + 3/20", "answer": "15/20"}
    assert marked("12/20 + 3/20 | = 15/20 | = 3/5", ["M1 for 12/20", point], problem).awarded == (
        1,
        marks,
    )


@pytest.mark.parametrize(
    ("scheme", "awarded"),
    [
        (["B2 for x = 6, or B1 for 3x = 18"], (1,)),
        (["B2 for x = 6", "(B1 for 3x = 18)"], (0, 1)),
    ],
)
def test_a_lesser_award_is_earned_in_place_of_a_greater(scheme, awarded):
    assert marked("3x - 6 = 12 | 3x = 18 | x = 5", scheme).awarded == awarded
    assert sum(marked("3x = 18 | x = 6", scheme).awarded) == 2


def test_a_dependent_point_falls_with_the_one_before():
    def last(code):
        return marked(
            "3x - 2 = 12 | 3x = 14 | x = 14/3", ["M1 for 3x - 6 = 12", f"{code} for 3x = 14"]
        ).awarded

    assert (last("M1")[0], last("dM1")) == (0, (0, 0))


def test_a_follow_on_part_is_marked_on_its_own_working():
    first = EarlierPart(Problem("Work out 12 × 7", answer="84"), ["12 × 7 = 74"])

    def awarded(line, last):
        problem = Problem(
            "Multiply your answer to (a) by 3.", answer="252", scheme=["M1 for their 84 × 3", last]
        )
        return correct(problem, [line], earlier=[first]).awarded

    assert awarded("74 × 3 = 222", "A1 ft") == (1, 1)
    assert awarded("74 × 3 = 222", "A1 cao") == (1, 0)
    assert awarded("74 × 3 = 212", "A1 cao")[1] == 0


def test_work_that_may_be_right_is_never_marked_down():
    problem = {"text": "Prove that the sum of two odd numbers is even."}
    result = marked(
        "Each has one left over. | They pair up.", ["M1 for 2a + 1", "C1 conclusion"], problem
    )
    assert (result.status, 0 in result.awarded, None in result.awarded) == ("unsure", False, True)


def test_a_row_may_have_a_scheme():
    row = {"problem": SOLVE["text"], "answer": "x = 6", "steps": ["3x = 18", "x = 6"]}
    rows = [row, {**row, "scheme": SCHEME}, {**row, "scheme": "M1"}, {**row, "scheme": ["M1"] * 31}]
    results = list(correct_rows(json.dumps(each).encode() for each in rows))
    assert [x["awarded"] for x in results[:2]] == [[], [1, 1, 1]]
    assert [x["status"] for x in results[2:]] == ["refused"] * 2


def test_a_scheme_is_drafted_from_the_worked_solution():
    problem = Problem(
        "Share 45 in the ratio 2:3.", answer="18 and 27", reference=["45 ÷ 5 = 9", "18 and 27"]
    )
    assert draft_scheme(problem) == ("M1 for 45 ÷ 5 oe", "A1 for 18 and 27")
    assert draft_scheme(Problem("Name a shape.")) == ()


CASES = [case for case in cases_of("round-38") if case.get("scheme")]


@seeded(25)
@given(st.sampled_from(CASES), st.integers(1, 12), st.text(max_size=20))
def test_any_scheme_is_marked_within_its_worth(case, total, scrawl):
    bare = Problem(case["problem"], answer=case["answer"], reference=case["reference"])
    drafted = draft_scheme(bare, total)
    assert sum(point.marks for point in mark_points(drafted)) == total
    scheme = [*case["scheme"], f"M1 {scrawl}", *drafted]
    result = correct(
        Problem(bare.text, answer=bare.answer, reference=bare.reference, scheme=scheme),
        case["steps"],
    )
    for point, marks, step in zip(
        mark_points(scheme), result.awarded, result.earned_at, strict=True
    ):
        assert marks is None or 0 <= marks <= point.marks
        assert (step is not None) == bool(marks)
