"""Each key is worked out here from the new question's own numbers."""

import re
from fractions import Fraction

import pytest

from correction import Problem, correct, practice
from correction.rules.catalogue import CATALOGUE

each_seed = pytest.mark.parametrize("seed", range(5))


def numbers_in(problem):
    return [Fraction(x) for x in re.findall(r"\d+(?:\.\d+)?", problem.text)]


@each_seed
def test_the_mistake_would_show_on_the_new_question(seed):
    old = Problem("Solve 5 - 2x < 13")
    new = practice(old, ["-2x < 8", "x < -4"], misconception="inequality-not-flipped", seed=seed)
    a, b, c = numbers_in(new)
    assert [a, b, c] != [5, 2, 13]
    assert new.answer == f"x > {(a - c) / b}"
    again = correct(new, [f"-{b}x < {c - a}", f"x < {(a - c) / b}"])
    assert again.misconception == "inequality-not-flipped"


@each_seed
def test_a_quadratic_still_factorises(seed):
    new = practice(Problem("Solve x^2 - 5x = 14"), ["x = 7"], seed=seed)
    _, b, c = numbers_in(new)
    roots = [int(x) for x in re.fullmatch(r"x = (-\d+) or x = (\d+)", new.answer).groups()]
    assert [x * x - b * x for x in roots] == [c, c]


@pytest.mark.parametrize(
    ("text", "key", "worked"),
    [
        ("Find the highest common factor of 12 and 18.", "6", ["18 - 12 = 6"]),
        ("Find the next term of 2, 9, 16.", "23", ["9 - 2 = 7", "16 + 7 = 23"]),
        ("There are 7 days in a week. How many are in 12 weeks?", "84", ["7 × 12 = 84"]),
        ("Make r the subject of V = 4/3 πr^3", None, []),
        ("Given that 23 × 47 = 1081, work out 2.3 × 4.7", "10.81", []),
        ("Write √75 + √48 in the form k√3.", "9√3", []),
        ("Solve x/(x - 3) + 2 = 3/(x - 3).", "no solution", []),
        ("Solve e^(2x) - 3e^x - 10 = 0 exactly.", "x = ln 5", []),
        ("Prove that the sum of 2 odd numbers is even.", None, []),
    ],
)
def test_no_question_is_set_whose_answer_cannot_be_worked_out_afresh(text, key, worked):
    assert practice(Problem(text, answer=key, reference=worked), ["1"], worked) is None


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Use C = 2πr to find C when r = 5", "C = 2πr"),
        ("Work out W = mg when m = 5 and g = 9.8", "g = 9.8"),
        ("Work out (6 × 10^5) × (7 × 10^-2). Give your answer in standard form.", "10^5"),
        ("Simplify (3x³y²)⁴ × 5x", ")⁴"),
    ],
)
def test_a_constant_or_a_power_is_not_changed(text, kept):
    found = [practice(Problem(text), ["1"], seed=seed) for seed in range(2)]
    assert [each.text for each in found if not (each and kept in each.text)] == []


def test_a_problem_with_a_diagram_gives_way_to_the_stock_question():
    old = Problem("Expand 7(y + 9)", has_figure=True)
    assert "x" in practice(old, ["7y + 9"], misconception="partial-distribution").answer


@pytest.mark.thorough
def test_most_misconceptions_have_a_question_whose_key_the_checker_accepts():
    found = list(filter(None, (practice(Problem(""), [], misconception=x.id) for x in CATALOGUE)))
    assert len(found) > 0.8 * len(CATALOGUE)
    assert all(correct(Problem(x.text), [x.answer]).status == "correct" for x in found)
