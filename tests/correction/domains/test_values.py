"""Each domain's own values: a true line is checked, and a false one gets its true value."""

import cmath
import random

import pytest

from tests.correction.helpers import mark

COMPLEX = "z = 3 + 4i and w = 1 - 2i. Find zw."
MATRIX = "The matrix A = [[1, 2], [3, 4]]. Find A^2."
VECTORS = "Find the sum of the vectors."
LIMIT = "Find the limit as x approaches 2."
CURVE = "Find the gradient of the curve x^2 + xy + y^2 = 7 at the point (1, 2)."


@pytest.mark.parametrize(
    ("problem", "line", "right", "wrong", "truth"),
    [
        (COMPLEX, "(3 + 4i)(1 - 2i) = {}", "11 - 2i", "-5 - 2i", "is 11 - 2i"),
        (COMPLEX, "|z| = {}", "5", "7", "is 5"),
        (COMPLEX, "x = (6 ± 4i)/2 = {}", "3 ± 2i", "3 ± 4i", "is 3 - 2i or 3 + 2i"),
        (MATRIX, "A^2 = {}", "[[7, 10], [15, 22]]", "[[1, 4], [9, 16]]", "is (7, 10; 15, 22)"),
        (VECTORS, "2(1, 2, 3) - (2, -1, 1) = {}", "(0, 5, 5)", "(0, 3, 5)", "is (0, 5, 5)"),
        (VECTORS, "(1, 2, 3)·(2, -1, 1) = {}", "3", "7", "is 3"),
        (VECTORS, "(1, 0, 0) × (0, 1, 0) = {}", "(0, 0, 1)", "(0, 0, -1)", "is (0, 0, 1)"),
        (
            VECTORS,
            r"\binom{{6}}{{2}} + \binom{{4}}{{1}} = {}",
            r"\binom{10}{3}",
            r"\binom{10}{1}",
            "is (10, 3)",
        ),
        (LIMIT, r"\lim_{{x\to2}}\frac{{x^2-4}}{{x-2}} = {}", "4", "0", "is 4"),
        (LIMIT, r"\lim_{{x\to-\infty}}\frac{{\sqrt{{9x^2+4}}}}{{x}} = {}", "-3", "3", "is -3"),
        ("Find the sum.", r"\sum_{{r=1}}^{{10}} r^2 = {}", "385", "3025", "is 385"),
        ("X ~ B(10, 0.3). Find the chance.", "P(X <= 2) = {}", "0.3828", "0.1493", "is 0.3828"),
        ("X ~ Po(3). Find the chance.", "P(X > 1) = {}", "0.8009", "0.9502", "is 0.8009"),
        ("H ~ N(40, 16). Find the chance.", "P(H > 46) = {}", "0.0668", "0.3538", "is 0.0668"),
        ("H ~ N(40, 4²). Find the chance.", "P(36 < H < 44) = {}", "0.683", "0.954", "is 0.6827"),
        (CURVE, "2x + {} + 2y dy/dx = 0", "y + x dy/dx", "x dy/dx", "2x + y + (x + 2y) dy/dx"),
    ],
)
def test_a_line_is_checked(problem, line, right, wrong, truth):
    assert mark(problem, line.format(right)).steps[0].verdict == "right"
    found = mark(problem, line.format(wrong))
    assert (found.first_wrong, found.basis) == (0, "likely")
    assert truth in found.explanation


@pytest.mark.parametrize(
    ("problem", "line"),
    [
        (COMPLEX, "arg z = 0.927"),
        (COMPLEX, "Re zw = 11"),
        (MATRIX, "det A = -2"),
        (MATRIX, "det A^2 = 4"),
        (VECTORS, "(2, -4) → (5, -2)"),
        (LIMIT, r"\lim_{x\to2}\frac{1}{x-2} = 0"),
        ("X ~ B(10, 0.3). Find the chance.", "P(Y <= 2) = 0.5"),
    ],
)
def test_what_is_only_like_such_a_value_is_not_blamed(problem, line):
    assert mark(problem, line).first_wrong is None


def test_random_complex_products_are_told_from_near_misses():
    chance = random.Random(0)

    def written(z):
        return f"({z.real:g} {'+-'[z.imag < 0]} {abs(z.imag):g}i)"

    for _ in range(20):
        a, b = (complex(chance.randint(1, 9), chance.randint(-9, -1)) for _ in range(2))
        for result in (a * b, (a * b).conjugate(), a * b + 1):
            found = mark(COMPLEX, f"{written(a)}{written(b)} = {written(result)}")
            assert (found.steps[0].verdict == "right") == cmath.isclose(result, a * b)
