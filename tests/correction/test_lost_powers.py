import pytest

from correction import Problem, correct

TRIANGLE = Problem(
    "The shorter sides of a right-angled triangle are 3 and 4. Find the longest.", answer="5"
)


@pytest.mark.parametrize(
    ("problem", "steps"),
    [
        (TRIANGLE, ["32 + 42 = 25", "√25 = 5"]),
        (TRIANGLE, ["c2 = 32 + 42", "c2 = 9 + 16 = 25", "c = 5"]),
        (Problem("Expand (x+3)2"), ["(x+3)2 = x2 + 6x + 9"]),
        (Problem("Solve x^2 - 9 = 0"), ["x2 = 9", "x = 3 or x = -3"]),
        (Problem("Write 0.0032 in standard form."), ["3.2 × 10-3"]),
        (Problem("Work out 2^5 + 12"), ["25 + 12 = 32 + 12 = 44"]),
        (Problem("Work out 32 + 42"), ["32 + 42 = 74"]),
        (Problem("Work out 32 + 42", answer="25"), ["32 + 42 = 9 + 16", "= 25"]),
        (Problem("Work out 52 - 32", answer="16"), ["52 - 32 = 25 - 9 = 16"]),
        (Problem("Solve 2x = 8", answer="3"), ["2x = 23", "x = 3"]),
        (Problem("Work out 2^-1"), ["2-1 = 1/2"]),
    ],
)
def test_right_work_is_right_without_its_powers(problem, steps):
    assert correct(problem, steps, powers_lost=True).status == "correct"


def test_a_real_mistake_is_still_found_but_not_proved():
    steps = ["32 + 42 = 25", "√25 = 6"]
    found = correct(TRIANGLE, steps, powers_lost=True)
    assert (found.first_wrong, found.basis, found.steps[1].basis) == (1, "likely", "likely")
    assert correct(TRIANGLE, steps).first_wrong == 0


def test_a_power_that_cannot_be_put_back_proves_nothing():
    found = correct(Problem("Simplify x^a × x^b"), ["xa × xb = xa+b"], powers_lost=True)
    assert found.basis != "proved"
