"""The ways in which students set their working out."""

import pytest

from tests.correction.helpers import mark, verdicts

SYSTEM = "Solve 3x + 2y = 16 and x + 2y = 8"
RADICAL = "Solve √(x + 2) = x"
SQUARED = "x + 2 = x² | (x - 2)(x + 1) = 0"


@pytest.mark.parametrize(
    ("problem", "working"),
    [
        ("Work out 2 + 3 × 4 - 5", "2 + 3 × 4 - 5 | = 2 + 12 - 5 | = 14 - 5 = 9"),
        ("Solve 2x + 1 = 7", "2x + 1 = 7, so 2x = 6 and x = 3"),
        ("Solve 2x + 1 = 7", "2x + 1 = 7 ⇒ 2x = 6 ⇒ x = 3"),
        ("Solve 2x + 1 = 7", "Take 1 from both sides | 2x = 6 (then ÷2) | x = 3"),
        ("Solve 2x + 1 = 7", "2x = 6 | x = 3 | Check: 2(3) + 1 = 7 ✓"),
        (SYSTEM, "3x + 2y = 16 (1) | x + 2y = 8 (2) | (1) - (2): 2x = 8 | x = 4 | y = 2"),
        ("Solve x⁴ - 5x² + 4 = 0", "Let u = x² | u² - 5u + 4 = 0 | u = 1 or u = 4 | x = ±1, ±2"),
        ("Solve |x - 3| = 5", "Case 1: x - 3 = 5, so x = 8 | Case 2: x - 3 = -5, so x = -2"),
        ("Solve x² = 16, where x > 0", "x = √16 | x = 4"),
        ("Solve 3x = 10", "x = 10/3 | x ≈ 3.33"),
        ("Work out 17 × 23", "17 × 20 | 340 | 17 × 3 | 51 | 391"),
        ("Work out 48 × 25", "48 × 100 | = 4800 | 4800 ÷ 4 | = 1200"),
        ("Work out 3/4 of 80 + 5", "80 ÷ 4 | = 20 | 20 × 3 = 60 | 65"),
        (RADICAL, SQUARED + " | x = 2 or x = -1 | x = -1 does not work, so x = 2"),
        (RADICAL, SQUARED + " | x = 2 (reject x = -1)"),
        ("Solve 2x + 1 = 2x + 3", "1 = 3 | No solution"),
    ],
)
def test_sound_working_is_correct_however_it_is_set_out(problem, working):
    result = mark(problem, working)
    assert (result.status, result.first_wrong) == ("correct", None)
    assert set(verdicts(result).split()) <= {"right", "unchecked"}


@pytest.mark.parametrize(
    ("problem", "working"),
    [
        ("Solve 3(x - 2) = 12", "x - 2 = 4 | x - 6 = 0 | 6 = x"),
        ("Solve x/2 + x/3 = 5", "30x + 20x = 300 | 50x = 300 | x = 6"),
        ("Solve x² - 6x + 5 = 0", "x² - 6x + 9 = 4 | |x - 3| = 2 | x = 5 or x = 1"),
        ("Solve -2x > 6", "0 > 6 + 2x | -6 > 2x | -3 > x"),
        ("Work out 99 × 101", "(100 - 1)(100 + 1) | = 10000 - 1 | = 9999"),
        ("Work out 3/4 ÷ 1/8", "6/8 ÷ 1/8 | = 6 ÷ 1 | = 6"),
        ("Solve 4^x = 8", "x = ln 8/ln 4 | x = 1.5"),
        (
            "Solve 2x + 1 = 7",
            "Try x = 2: 2(2) + 1 = 5, too small | Try x = 3: 2(3) + 1 = 7 | x = 3",
        ),
    ],
)
def test_a_valid_unusual_method_is_correct(problem, working):
    result = mark(problem, working)
    assert (result.status, result.first_wrong) == ("correct", None)


@pytest.mark.parametrize(
    ("problem", "working", "first_wrong", "error_type"),
    [
        ("Work out 2 + 3 × 4 - 5", "2 + 12 - 5 | = 15 - 5 | = 10", 1, "computational"),
        ("Solve 2x + 1 = 7", "2x + 1 = 7, so 2x = 8 and x = 4", 0, "computational"),
        ("Solve 2x + 13 = 47", "2x + 13 = 74 | 2x = 61 | x = 30.5", 0, "misread"),
        (
            SYSTEM,
            "3x + 2y = 16 (1) | x + 2y = 8 (2) | (1) - (2): 2x = 6 | x = 3",
            2,
            "computational",
        ),
        ("Solve x⁴ - 5x² + 4 = 0", "Let u = x² | u = 1 or u = 4 | x = 1 or x = 2", 2, "logical"),
        (RADICAL, SQUARED + " | x = 2 or x = -1", 2, "bounding"),
        ("Expand (x + 3)²", "(x + 3)² = x² + 9", 0, "formula_misuse"),
        ("Solve 2x + 1 = 7", "2x + 1 = 7 | 2x = 6", 1, "incomplete"),
    ],
)
def test_a_mistake_is_placed_and_given_its_type(problem, working, first_wrong, error_type):
    result = mark(problem, working)
    assert (result.first_wrong, result.error_type) == (first_wrong, error_type)


@pytest.mark.parametrize(
    ("problem", "key", "working", "first_wrong", "error_type"),
    [
        ("Convert 2.5 km to metres.", "2500 m", "2.5 km = 250 m", 0, "units"),
        ("Find the area of a 3 cm by 4 cm rectangle.", "12 cm²", "3 × 4 = 12 cm", 0, "units"),
        ("Given -3 ≤ x ≤ 1, find the greatest value of x².", "9", "x ≤ 1 | x² ≤ 1", 1, "bounding"),
    ],
)
def test_units_and_bounds_are_mistakes_of_their_own(problem, key, working, first_wrong, error_type):
    result = mark(problem, working, key)
    assert (result.first_wrong, result.error_type) == (first_wrong, error_type)


@pytest.mark.parametrize(
    ("problem", "working", "first_wrong"),
    [
        ("Solve 2x + 4 = 10", "2x + 4 = 10 | 2x = 14 | x = 3", 1),
        ("Work out 5 - 8 + 6", "5 - 8 = 3 | 6 - 3 = 3", 0),
        ("Expand (x + 2)²", "(x + 2)² = x² + 4 | = x² + 4x + 4", 0),
    ],
)
def test_a_right_answer_from_wrong_working_is_caught(problem, working, first_wrong):
    result = mark(problem, working)
    assert result.status in ("corrected", "flagged")
    assert result.first_wrong == first_wrong


@pytest.mark.parametrize(
    ("problem", "working", "expected"),
    [
        ("Solve 3(x - 2) = 12", "3x - 2 = 12 | 3x = 14 | x = 11", "wrong carried wrong"),
        ("Solve 4 - 2x > 10", "-2x > 14 | x > -7", "wrong wrong"),
        (
            "Solve (x + 3)² - 7 = 9",
            "(x + 3)² = 13 | x + 3 = √13 | x = √13 - 3",
            "wrong wrong carried",
        ),
        ("Solve √(x + 2) = x", "x + 2 = 2x | x = -2", "wrong wrong"),
        (
            "Work out 6 × 7 + 8 × 9",
            "6 × 7 = 48 | 8 × 9 = 71 | 48 + 71 = 119",
            "wrong wrong carried",
        ),
    ],
)
def test_two_independent_mistakes_are_both_found(problem, working, expected):
    assert verdicts(mark(problem, working)) == expected


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        ("I will move the one across", "It has no calculation to check."),
        ("2x = = (6 +", "Some of its mathematics could not be read."),
    ],
)
def test_a_step_that_cannot_be_checked_says_why_and_is_no_mistake(step, reason):
    result = mark("Solve 2x + 1 = 7", f"{step} | 2x = 6 | x = 3")
    assert (result.status, verdicts(result)) == ("correct", "unchecked right right")
    assert result.steps[0].reason == reason


@pytest.mark.parametrize(
    ("problem", "working", "explanation"),
    [
        (
            "Solve x² = 16, where x > 0",
            "x² = 16 | x = 4 or x = -4",
            "x = -4 is ruled out by x > 0.",
        ),
        ("Solve 3m = 9", "m = (11 - 2)/(4 - 1) | m = 9/5", "(11 - 2)/(4 - 1) is 3, not 9/5."),
        ("Work out 3/4 + 2/5", "3/4 + 2/5 | 5/9", "subtracted: 3/4 + 2/5 is 23/20, not 5/9."),
        ("Work out 1/2 + 1/4", "1/2 = 1/4 | 1/4 + 1/4 = 2/4", "1/2 is 2/4, not 1/4."),
        ("Solve 3x < -12", "x > -4", "The likely mistake: inequality reversed without cause."),
        (SYSTEM, "x + 2y = 8 | 2x = 6", "The working so far gives 2x = 8, not 2x = 6."),
    ],
)
def test_the_explanation_says_what_went_wrong(problem, working, explanation):
    assert mark(problem, working).explanation.endswith(explanation)


def test_a_value_that_may_come_from_a_diagram_is_not_called_a_misreading():
    problem, working = "The rectangle shown is 12 cm long. Find its area.", "12 × 7 = 84"
    assert mark(problem, working, "84", has_figure=True).status == "correct"
    missed = mark(problem, working, "60", has_figure=True)
    assert missed.status == "flagged"
    assert missed.error_type != "misread"


def test_a_miscopied_value_is_a_misreading_where_there_is_no_diagram():
    result = mark("A rectangle is 12 cm by 15 cm. Find its area.", "21 × 15 = 315", "180")
    assert (result.first_wrong, result.error_type) == (0, "misread")
