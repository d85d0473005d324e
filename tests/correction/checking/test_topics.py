"""For each topic, a solution that is right and one whose mistake is carried to the end."""

import pytest

from tests.correction.helpers import lines, mark, verdicts

RIGHT = [
    ("Work out 2/3 + 1/4", None, "8/12 + 3/12 | = 11/12"),
    ("Work out 1 1/2 ÷ 3/4", None, "3/2 × 4/3 | = 12/6 | = 2"),
    ("Increase 80 by 15%.", "92", "0.15 × 80 = 12 | 80 + 12 = 92"),
    ("Work out 22 ÷ 7 to 2 decimal places.", None, "22 ÷ 7 = 3.142857... | = 3.14"),
    ("Expand (x + 3)(x - 5)", None, "x² - 5x + 3x - 15 | = x² - 2x - 15"),
    ("Factorise 2x² + 7x + 3", None, "2x² + 6x + x + 3 | 2x(x + 3) + (x + 3) | (2x + 1)(x + 3)"),
    ("Simplify (2x^3)^2 × x^4", None, "4x^6 × x^4 | 4x^10"),
    ("Simplify √50 + √8", None, "5√2 + 2√2 | 7√2"),
    ("Solve 5x - 3 = 2x + 9", None, "3x - 3 = 9 | 3x = 12 | x = 4"),
    ("Solve x² - 5x + 6 = 0", None, "(x - 2)(x - 3) = 0 | x = 2 or x = 3"),
    ("Solve 3/(x - 1) = 2/(x + 1)", None, "3(x + 1) = 2(x - 1) | 3x + 3 = 2x - 2 | x = -5"),
    ("Solve √(2x + 1) = 5", None, "2x + 1 = 25 | x = 12"),
    ("Solve |2x - 1| = 7", None, "2x - 1 = 7 or 2x - 1 = -7 | x = 4 or x = -3"),
    ("Solve 2^(x + 1) = 32", None, "2^(x + 1) = 2^5 | x + 1 = 5 | x = 4"),
    ("Solve log_3(x + 2) = 2", None, "x + 2 = 3^2 | x = 7"),
    ("Solve x + y = 10 and x - y = 4", None, "2x = 14 | x = 7 | y = 3"),
    ("Solve 5 - 2x < 11", None, "-2x < 6 | x > -3"),
    ("Solve x² - x - 6 < 0", None, "(x - 3)(x + 2) < 0 | -2 < x < 3"),
    ("Find the gradient of the line through (1, 2) and (4, 11).", "3", "m = (11 - 2)/(4 - 1) = 3"),
    ("Solve 2 sin x = 1 for 0° ≤ x < 360°", None, "sin x = 1/2 | x = 30° or x = 150°"),
    ("Show that tan x cos x = sin x", None, "tan x cos x = (sin x/cos x) × cos x | = sin x"),
    ("Differentiate y = (2x + 1)^3", None, "dy/dx = 3(2x + 1)^2 × 2 | = 6(2x + 1)^2"),
    ("Find ∫ (6x² + 2) dx", None, "∫ (6x² + 2) dx = 6x³/3 + 2x + C | = 2x³ + 2x + C"),
    (r"Evaluate $\int_0^2 3x^2 \, dx$", None, "$[x^3]_0^2$ | $= 8 - 0 = 8$"),
    ("Find the 20th term of the sequence 5, 8, 11, ...", "62", "19 × 3 = 57 | 5 + 57 = 62"),
    ("Find the mean of 4, 7, 9 and 12.", "8", "4 + 7 + 9 + 12 = 32 | 32 ÷ 4 = 8"),
    ("A fair die is rolled twice. Find P(two sixes).", "1/36", "1/6 × 1/6 = 1/36"),
    (
        "Find the hypotenuse if the legs are 6 cm and 8 cm.",
        "10 cm",
        "c² = 6² + 8² = 100 | c = 10 cm",
    ),
    ("Find the force on 4 kg accelerating at 3 m/s².", "12 N", "F = 4 kg × 3 m/s² = 12 N"),
    ("Find the current in a 2 kΩ resistor at 12 V.", "6 mA", "I = 12/2000 = 0.006 A"),
    ("Make y the subject of x + 2y = 4", None, "2y = 4 - x | y = (4 - x)/2"),
    ("Fill in the blank: 3/4 = __/12", "9", "12 ÷ 4 = 3 | 3 × 3 = 9"),
    ("Make t the subject of v = u + at", None, "v - u = at | t = (v - u)/a"),
]
WRONG = [
    ("Work out 2 * (2 + 2) - 2", None, "2 * 2 - 2 | = 4 - 2 | = 2", "wrong carried carried"),
    ("Differentiate y = x(x + 3)", None, "y = x² + 3 | dy/dx = 2x", "wrong carried"),
    (
        "Find the hypotenuse if the legs are 6 cm and 8 cm.",
        "10 cm",
        "c² = 6² + 8² = 196 | c = 14 cm",
        "wrong carried",
    ),
    (
        "Find the hypotenuse if the legs are 3 cm and 4 cm.",
        "5 cm",
        "3² + 4² = 25 | √25 = 6",
        "right wrong",
    ),
    ("Solve 2 sin x = 1 for 0° ≤ x < 360°", None, "sin x = 1/2 | x = 30°", "right wrong"),
    (
        "Find the power of 2 A in a 6 Ω resistor.",
        "24",
        "P = I²R | P = 2 × 2 × 6 | P = 28 W",
        "right right wrong",
    ),
    (
        "Work out 2/3 + 1/4",
        None,
        "2/3 + 1/4 = 8/12 + 4/12 | = 12/12 | = 1",
        "wrong carried carried",
    ),
    ("Increase 80 by 15%.", "92", "0.15 × 80 = 14 | 80 + 14 = 94", "wrong carried"),
    ("Work out 2 ÷ 3 to 2 decimal places.", None, "2 ÷ 3 = 0.6666... | = 0.66", "right wrong"),
    ("Expand (x + 3)(x - 5)", None, "x² - 5x + 3x + 15 | = x² - 2x + 15", "wrong carried"),
    ("Factorise 2x² - 18", None, "2(x² - 9) | 2(x - 3)²", "right wrong"),
    ("Simplify (2x^3)^2 × x^4", None, "2x^6 × x^4 | 2x^10", "wrong carried"),
    ("Simplify √50 + √8", None, "5√2 + 4√2 | 9√2", "wrong carried"),
    ("Solve 5x - 3 = 2x + 9", None, "3x - 3 = 9 | 3x = 6 | x = 2", "right wrong carried"),
    ("Solve x² - 5x + 6 = 0", None, "(x - 6)(x + 1) = 0 | x = 6 or x = -1", "wrong carried"),
    ("Solve x² = 5x", None, "x² - 5x = 0 | x - 5 = 0 | x = 5", "right wrong carried"),
    ("Solve 3/(x - 1) = 2/(x + 1)", None, "3(x - 1) = 2(x + 1) | x = 5", "wrong carried"),
    ("Solve √(2x + 1) = 5", None, "2x + 1 = 5 | x = 2", "wrong carried"),
    ("Solve |2x - 1| = 7", None, "2x - 1 = 7 or 2x + 1 = -7 | x = 4 or x = -4", "wrong carried"),
    ("Solve 2^(x + 1) = 32", None, "2^(x + 1) = 2^4 | x + 1 = 4 | x = 3", "wrong carried carried"),
    ("Solve log_3(x + 2) = 2", None, "x + 2 = 6 | x = 4", "wrong carried"),
    ("Solve x + y = 10 and x - y = 4", None, "2x = 14 | x = 6 | y = 4", "right wrong carried"),
    ("Solve 5 - 2x < 11", None, "-2x < 6 | x < -3", "right wrong"),
    ("Solve x² - x - 6 < 0", None, "(x - 3)(x + 2) < 0 | x < -2 or x > 3", "right wrong"),
    (
        "Show that (n + 1)² - n² = 2n + 1",
        None,
        "(n + 1)² - n² = n² + 1 - n² | = 1",
        "wrong carried",
    ),
    ("Differentiate y = 4x³ + 5x", None, "dy/dx = 4 × 3x² + 5x | = 12x² + 5x", "wrong carried"),
    (
        "Find ∫ (6x² + 2) dx",
        None,
        "∫ (6x² + 2) dx = 6x³/2 + 2x + C | = 3x³ + 2x + C",
        "wrong carried",
    ),
    (
        "Find the 20th term of the sequence 5, 8, 11, ...",
        "62",
        "19 × 3 = 54 | 5 + 54 = 59",
        "wrong carried",
    ),
    ("Find the mean of 4, 7, 9 and 12.", "8", "4 + 7 + 9 + 12 = 36 | 36 ÷ 4 = 9", "wrong carried"),
    ("A fair die is rolled twice. Find P(two sixes).", "1/36", "1/6 × 1/6 = 1/12", "wrong"),
    ("Find the force on 4 kg accelerating at 3 m/s².", "12 N", "F = 4 × 3 = 12 J", "wrong"),
    ("Make y the subject of x + 2y = 4", None, "2y = 4 + x | y = (4 + x)/2", "wrong carried"),
]


@pytest.mark.parametrize(("problem", "key", "working"), RIGHT)
def test_every_step_of_a_right_solution_is_right(problem, key, working):
    result = mark(problem, working, key)
    assert (result.status, verdicts(result).split()) == ("correct", ["right"] * len(lines(working)))
    assert (result.first_wrong, result.correction, result.message) == (None, (), None)


@pytest.mark.parametrize(("problem", "key", "working", "expected"), WRONG)
def test_the_wrong_step_is_blamed_and_sound_work_after_it_is_carried(
    problem, key, working, expected
):
    result = mark(problem, working, key)
    assert verdicts(result) == expected
    assert result.first_wrong == expected.split().index("wrong")
