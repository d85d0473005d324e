"""Right work in a notation, or with an afterthought, that is easily taken for a mistake."""

import pytest

from tests.correction.helpers import mark


@pytest.mark.parametrize(
    ("problem", "key", "working"),
    [
        ("A square has area 50. Find its side.", "5√2", "s = sqrt50 = 5rad2"),
        (
            "Find the exact value of cos 60° + sin 45°.",
            "(1 + √2)/2",
            "= 1/2 + √2/2 | calc check 1.207 ✓",
        ),
        ("Find the probability.", "5/9", "P = 20/36 = 5/9 ≈ 55.6%"),
        ("Solve 2∛(x - 5) + 7 = 1", None, "∛(x - 5) = -3 | x = -22"),
        ("Find the charge.", "4 × 10^-20", "1.6E-19 × 0.25 = 4E-20"),
        ("Find its speed.", "0.63 m/s", r"v=0.63\ \mathrm{m\,s^{-1}}"),
        ("A bar from 2 to 5 kg has density 8. Find its frequency.", "24", "the 2–5 bar = 24"),
        ("Find the range of the ball.", "31 m", "14.74 × 2.107 = 31 m"),
        ("How fast does the radius grow?", "0.159 cm/s", "1/(2π) = 0.159 cms^-1"),
        ("Find the energy.", "1.1×10⁵ J (114 000 J)", "82500 + 31500 = 114000 J"),
        ("Solve log₂(x + 3) + log₂(x - 4) = 3.", "x = 5", "log2[(x+3)(x-4)] = 3 | x = 5"),
        ("A force F(x) = 6x^2 N acts on a cart. Find F(3).", "54 N", "F(3)=54N"),
        (
            "By rounding each number to 1 significant figure, estimate (41.3 × 5.87) ÷ 0.196",
            "1200",
            "40x6=240 | 240/0.2 = 1200",
        ),
        ("Find the cost of 4 pens at 65p.", "£2.60", "4 × 65p = 260p = £2.60"),
        ("How many solutions has x = x + 7?", "No solution", "0 = 7 | never true so no solutions"),
        ("P(A) = 0.5 and P(B) = 0.4. Find P(B').", "0.6", "P(B') = 1 - 0.4 = 3/5  (0.6)"),
        ("Rotate J(1, 4) and K(5, 2).", "J'(-4, 1), K'(-2, 5)", "J' (-4,1) | K' (-2,5)"),
    ],
)
def test_it_is_cleared(problem, key, working):
    assert mark(problem, working, key).status == "correct"


@pytest.mark.parametrize(
    ("problem", "key", "working"),
    [
        ("Write 360 as a product of powers of prime numbers.", "2³ × 3² × 5", "360 = 2³ × 5 × 9"),
        (
            "Show that y = 6x is a tangent to y = x² + 9 and find the point of contact.",
            "One root, so a tangent; contact at (3, 18)",
            "x² - 6x + 9 = 0 | b² - 4ac = 36 - 36 = 0 | so it is a tangent",
        ),
        ("Find a and b.", "a = 100, b = 2.00", "log a = 2 so a = 100 | b = 0.300"),
        (
            "Simplify (x² - 9)/(x² + 5x + 6)",
            "(x - 3)/(x + 2)",
            "(x - 3)/(x + 2) | the xs cancel so -3/2",
        ),
    ],
)
def test_work_that_only_passes_through_the_key_is_not(problem, key, working):
    assert mark(problem, working, key).status != "correct"


def test_a_one_figure_key_is_no_rounding_of_some_other_value_on_the_way():
    worked = ["-2 cos(π/3) + 2 cos 0", "-1 + 2 = 1"]
    assert mark("Find the area.", "cos(π/3) = 0.5", "1", reference=worked).status != "correct"


def test_pence_are_no_letter_to_be_blamed_for_a_later_slip():
    working = "65 × 4 = 260p = £2.60 | 10.00 - 2.60 = 8.40"
    assert mark("Find the change from £10 for 4 pens at 65p.", working, "£7.40").first_wrong == 1


def test_a_measurement_may_be_finer_than_a_key_that_is_rounded():
    worked = ["F = 1281.6/30 = 43 N"]
    result = mark("Find the force.", "117.7 - F = 75 | F = 42.7 N", "43 N", reference=worked)
    assert result.status == "correct"


def test_words_for_a_minus_sign_are_not_blamed():
    working = "Go up 6 from -13. | It was 7 degrees below zero."
    assert mark("It was -13°F and rose 6°F. How cold is it?", working, "-7°F").first_wrong is None
