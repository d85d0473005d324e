import re

import pytest

from correction.algebra.sampling import same
from correction.expressions.tree import Op
from correction.rules.catalogue import FORMULAS
from tests.correction.helpers import mark, mended

# The id, a problem, its key, the formula misremembered, and the same line put right.
MISREMEMBERED = [
    (
        "cone-volume",
        "Find the volume of a cone of radius 3 and height 7.",
        "21π",
        "V = π × 3² × 7 = 63π",
        "V = (1/3)π × 3² × 7 = 21π",
    ),
    (
        "discriminant",
        "Find the value of c for which 2x² - 12x + c = 0 has equal roots.",
        "18",
        "144 - 2 × 2 × c = 0 | c = 36",
        "144 - 4 × 2 × c = 0 | c = 18",
    ),
    (
        "triangle-area",
        "Find the area of a triangle with base 12 cm and height 7 cm.",
        "42",
        "A = 12 × 7 | A = 74",
        "A = 1/2 × 12 × 7 | A = 42",
    ),
    (
        "triangle-area",
        "Find the area of a triangle with base 10 cm and height 7 cm.",
        "35",
        "A = 10 × 7 = 70",
        "A = 1/2 × 10 × 7 = 35",
    ),
    (
        "trapezium-area",
        "A trapezium has parallel sides 5 and 9 and height 4. Find its area.",
        "28",
        "A = (5 + 9) × 4 = 56",
        "A = 1/2 × (5 + 9) × 4 = 28",
    ),
    (
        "circle-area",
        "Find the area of a circle of radius 5 cm.",
        "25π",
        "A = 2 × π × 5 = 10π",
        "A = π × 5² = 25π",
    ),
    (
        "polygon-angle-sum",
        "Find the sum of the interior angles of a polygon with 7 sides.",
        "900",
        "7 × 180 = 1260",
        "(7 - 2) × 180 = 900",
    ),
    (
        "gradient",
        "Find the gradient of the line through (1, 2) and (4, 11).",
        "3",
        "m = (4 - 1)/(11 - 2) = 1/3",
        "m = (11 - 2)/(4 - 1) = 3",
    ),
    (
        "quadratic-formula",
        "Solve x² - 5x + 6 = 0",
        "2, 3",
        "x = (-5 ± √(25 - 24))/2 | x = -2 or x = -3",
        "x = (5 ± √(25 - 24))/2 | x = 3 or x = 2",
    ),
    (
        "arithmetic-term",
        "An arithmetic sequence has first term 5 and difference 3. Find the 20th term.",
        "62",
        "5 + 20 × 3 = 65",
        "5 + (20 - 1) × 3 = 62",
    ),
    (
        "sum-to-infinity",
        "A geometric series has a = 12 and r = 0.2. Find its sum to infinity.",
        "15",
        "S = 12/(1 + 0.2) = 10",
        "S = 12/(1 - 0.2) = 15",
    ),
    (
        "kinetic-energy",
        "Find the kinetic energy of 4 kg moving at 3 m/s.",
        "18 J",
        "KE = 1/2 × 4 × 3 = 6 J",
        "KE = 1/2 × 4 × 3² = 18 J",
    ),
    (
        "distance-from-rest",
        "A car accelerates from rest at 3 m/s² for 4 s. How far does it go?",
        "24 m",
        "s = 3 × 4² = 48 m",
        "s = 1/2 × 3 × 4² = 24 m",
    ),
    (
        "resistors-in-parallel",
        "Find the resistance of 6 Ω and 3 Ω resistors in parallel.",
        "2",
        "R = 6 + 3 = 9",
        "R = 6 × 3/(6 + 3) = 2",
    ),
    (
        "density",
        "Find the density of a block of mass 40 g and volume 8 cm³.",
        "5",
        "40 × 8 = 320",
        "40 ÷ 8 = 5",
    ),
]


@pytest.mark.parametrize("formula", FORMULAS, ids=lambda formula: formula.id)
def test_every_formula_is_read_and_has_slips_and_a_cue(formula):
    assert (formula.equation.op, formula.equation.text) == (Op.CHAIN, "=")
    assert not formula.right.has(Op.WORD)
    assert formula.wrong
    assert formula.right not in formula.wrong
    assert not any(re.search(cue, "") for cue in formula.cue.split(" & "))


@pytest.mark.parametrize("formula", FORMULAS, ids=lambda formula: formula.id)
def test_no_slip_has_the_value_of_its_formula(formula):
    assert [slip for slip in formula.wrong if same(slip, formula.right)] == []


@pytest.mark.parametrize(("name", "problem", "key", "wrong", "right"), MISREMEMBERED)
def test_a_misremembered_formula_is_named_and_the_true_one_passes(name, problem, key, wrong, right):
    result = mark(problem, wrong, key)
    assert (result.status, result.first_wrong) == ("corrected", 0)
    assert (result.misconception, result.error_type) == (name, "formula_misuse")
    assert mark(problem, right, key).status == "correct"


@pytest.mark.parametrize(
    ("name", "problem", "key", "wrong", "right"),
    [
        (
            "gaps-between-terms",
            "A sequence has 2nd term 10 and 5th term 46. Find its difference.",
            "12",
            "4d = 46 - 10 = 36 | d = 9",
            "3d = 46 - 10 = 36 | d = 12",
        ),
        (
            "mean",
            "Find the mean of 4, 9, 11, 16, 20.",
            "12",
            "4 + 9 + 11 + 16 + 20 = 60 | 60 ÷ 4 = 15",
            "4 + 9 + 11 + 16 + 20 = 60 | 60 ÷ 5 = 12",
        ),
        (
            "independent-events",
            "Find the probability of two sixes.",
            "1/36",
            "1/6 + 1/6 = 1/3",
            "1/6 × 1/6 = 1/36",
        ),
    ],
)
def test_a_misjudged_situation_is_named_and_mended(name, problem, key, wrong, right):
    result = mark(problem, wrong, key)
    assert (result.misconception, result.error_type, mended(result)) == (name, "logical", right)


@pytest.mark.parametrize(
    "problem", ["Determine how many went online.", "The operation of the wagon was using manpower."]
)
def test_a_cue_inside_another_word_is_no_cue(problem):
    assert [formula.id for formula in FORMULAS if formula.is_cued(problem)] == []


def test_a_formula_that_was_used_rightly_is_not_blamed_for_a_later_slip():
    problem = "Find the gradient of the line through (1, 2) and (4, 11)."
    result = mark(problem, "m = (11 - 2)/(4 - 1) | m = 9/5", "3")
    assert (result.error_type, mended(result)) == ("computational", "m = (11 - 2)/(4 - 1) | m = 3")
