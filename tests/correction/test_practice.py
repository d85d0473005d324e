"""Each key is worked out here from the new question's own numbers."""

import re
from fractions import Fraction

import pytest

from correction import Problem, correct, practice
from correction.rules.misconceptions import CATALOGUE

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


@each_seed
def test_a_word_problem_gets_its_answer_from_the_mended_sums(seed):
    old = Problem("A coat costs £80. It is reduced by 15%. What is the sale price?", answer="£68")
    mended = ["0.15 × 80 = 12", "80 - 12 = 68"]
    new = practice(old, ["0.15 × 80 = 12", "80 + 12 = 92"], mended, seed=seed)
    price, off = numbers_in(new)
    assert (price, off) != (80, 15)
    assert new.answer == f"£{price * (1 - off / 100)}"


@pytest.mark.parametrize(
    ("text", "key", "worked"),
    [
        (
            "Share 63 sweets in the ratio 3 to 4. What is the larger share?",
            "36",
            ["63 ÷ 7 = 9", "9 × 4 = 36"],
        ),
        (
            "A triangle has sides 6, 8 and 10, and a right angle. Find its area.",
            "24",
            ["6 × 8 ÷ 2 = 24"],
        ),
        ("Prove that the sum of 2 odd numbers is even.", None, []),
    ],
    ids=["a sum done in the head", "a number that depends on the others", "a proof"],
)
def test_no_question_is_set_whose_answer_cannot_be_vouched_for(text, key, worked):
    assert practice(Problem(text, answer=key, reference=worked), ["1"]) is None


def test_a_problem_with_a_diagram_gives_way_to_the_stock_question():
    old = Problem("Expand 7(y + 9)", has_figure=True)
    assert "x" in practice(old, ["7y + 9"], misconception="partial-distribution").answer


@pytest.mark.thorough
def test_most_misconceptions_have_a_question_whose_key_the_checker_accepts():
    found = list(filter(None, (practice(Problem(""), [], misconception=x.id) for x in CATALOGUE)))
    assert len(found) > 0.8 * len(CATALOGUE)
    assert all(correct(Problem(x.text), [x.answer]).status == "correct" for x in found)
