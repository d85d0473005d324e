import pytest

from tests.correction.helpers import mark

RIGHT = {
    "before a check": ("Solve 5x + 1 = 16", "5x = 15 | x = 3 | check 5 × 3 + 1 = 16 ✓", "x = 3"),
    "side by side": ("Solve x² - x - 12 = 0", "(x-4)(x+3)=0 | x=4 x=-3", "x = 4 or x = -3"),
    "with shares as labels": ("Find 35% of 240.", "10% = 24 | 30% = 72 | 5% = 12 | 35% = 84", "84"),
    "after a false start": ("Solve 4x = 28", "x = 6 | no sorry | x = 7", "x = 7"),
    "with a root rejected": (
        "A square has area 49 cm². Find its side.",
        "s² = 49 | s = 7 or s = -7 (reject) | 7cm",
        "7 cm",
    ),
    "in a larger unit": (
        "One tin holds 250 g. What is the mass of three?",
        "3 x 250 = 0.75kg",
        "750 g",
    ),
    "to more figures than the key": (
        "A ball falls 1.8 m from rest. Find its speed. Take g = 9.81 m/s².",
        "v² = 2 × 9.81 × 1.8 | v = 5.94 m/s",
        "5.9 m/s",
    ),
    "with circled numbers": (
        "Solve x + y = 7 and x - y = 1",
        "x + y = 7 ① | x - y = 1 ② | ① + ②: 2x = 8 | x = 4, y = 3",
        "x = 4, y = 3",
    ),
}
WRONG = {
    "spoiled by later work": (
        "A coat costs £80. It is reduced by 25%. Find the sale price.",
        "80 × 0.75 = 60 | 80 - 60 = 20",
        "£60",
    ),
    "with a root too many": ("Solve √(x + 2) = x", "x + 2 = x² | x = 2 or x = -1", "x = 2"),
    "with a root too few": ("Solve x² = 9", "x = 3", "x = 3 or x = -3"),
    "in the wrong unit": ("Find the area of a 3 cm by 4 cm card.", "3 × 4 = 12 cm", "12 cm²"),
    "facing the wrong way": ("Solve -2x < 6", "x < -3", "x > -3"),
}
UNTOLD = {
    "no reason is given": (
        "Two angles on a line are x and 110°. Find x, giving a reason.",
        "x = 70",
        "x = 70",
    ),
    "the key is only one right answer": (
        "Give a vector equation of the line through (1, 0, 2) and (3, 2, 2).",
        "r = (3, 2, 2) + s(1, 1, 0)",
        "r = (1, 0, 2) + t(2, 2, 0)",
    ),
    "the key closes the work in a sentence": (
        "The digits of a number add up to 9, and it is 27 less than its reverse. Find it.",
        "18x = 54 | The number is 36, and indeed 36 + 27 = 63.",
        "36",
    ),
}


def each(table):
    return pytest.mark.parametrize(("problem", "working", "key"), table.values(), ids=table)


@each(RIGHT)
def test_a_right_answer_is_found(problem, working, key):
    assert mark(problem, working, key).status == "correct"


@each(WRONG)
def test_the_keys_value_on_the_page_is_not_enough(problem, working, key):
    assert mark(problem, working, key).status in ("flagged", "corrected")


@each(UNTOLD)
def test_an_answer_that_cannot_be_told_is_left_to_the_teacher(problem, working, key):
    result = mark(problem, working, key)
    assert (result.status, result.first_wrong) == ("unsure", None)
