import pytest

from correction import Problem, correct, split_steps

QUADRATIC, PAIR = "Solve x^2 - 6x + 8 = 0", "Solve x + y = 7 and x - y = 1"
STORY = "Ann buys 3 pens at 4 pounds and 5 pads at 7 pounds. What does she pay?"


@pytest.mark.parametrize(
    ("problem", "work", "method"),
    [
        (QUADRATIC, "(x - 2)(x - 4) = 0\nx = 2 or x = 4", "Factorising"),
        (QUADRATIC, "(x - 3)^2 = 1\nx - 3 = ±1\nx = 2 or x = 4", "Completing the square"),
        (QUADRATIC, "x = (6 ± sqrt(36 - 32))/2\nx = 2 or x = 4", "The quadratic formula"),
        (PAIR, "2x = 8\nx = 4\ny = 3", "Elimination"),
        (PAIR, "x = y + 1\ny + 1 + y = 7\ny = 3\nx = 4", "Substitution"),
        ("Solve 2(x + 1) = 10", "2x + 1 = 10\n2x = 9\nx = 4.5", "Expanding first"),
        ("Solve 2(x + 1) = 10", "x + 1 = 5\nx = 4", "Dividing first"),
        ("Solve x/3 + 1 = 5", "x + 3 = 15\nx = 12", "Clearing the fractions first"),
        ("Work out 1/2 + 1/4", "0.5 + 0.25\n= 0.75", "Changing to decimals"),
        (STORY, "3 × 4 = 12\n5 × 7 = 30\n12 + 30 = 42", "By way of 12 and 35"),
        (STORY, "3 × 4 + 5 × 7 = 47", "One calculation"),
        (STORY, "47", "The answer alone"),
    ],
)
def test_a_method_is_named_whatever_slips_it_has(problem, work, method):
    key = "47" if problem is STORY else None
    assert correct(Problem(problem, answer=key), split_steps(work)).method == method


def test_only_a_step_that_goes_somewhere_has_reached_anything():
    steps = ["3(x-2)=12", "First I expand.", "Add 6 to both sides: 3x=18", "x = 6"]
    result = correct(Problem("Solve 3(x - 2) = 12"), steps)
    assert [step.reached for step in result.steps] == [None, None, "3x = 18", "x = 6"]
