"""Corrections as a teacher would hand them back: the cause mended, and the rest done again."""

import pytest

from tests.correction.helpers import lines, mark, mended

THIRD_SIDE = "A right-angled triangle has hypotenuse 17 cm and one side 8 cm. Find the third side."


def correction(problem, key, working, worked=""):
    return mended(mark(problem, working, key, reference=lines(worked) if worked else ()))


@pytest.mark.parametrize(
    ("problem", "key", "working", "expected"),
    [
        (
            THIRD_SIDE,
            "15 cm",
            "289 + 64 = 353 | root353 = 18.8 cm",
            "289 - 64 = 225 | root225 = 15 cm",
        ),
        (
            "A right-angled triangle has hypotenuse 12 cm and an angle of 38°. Find the side "
            "opposite this angle, to 3 significant figures.",
            "7.39 cm",
            "12 x cos38 = 9.456 | 9.46cm",
            "12 x sin 38 = 7.388 | 7.39cm",
        ),
        (
            "Simplify √48 + √27.",
            "7√3",
            "root48 = 4root3 | root27 = 9root3 | 13root3",
            "root48 = 4root3 | root27 = 3root3 | 7root3",
        ),
        (
            "Simplify √48 + √27.",
            "7√3",
            "root48 + root27 = root75 | = 5root3",
            "root48 + root27 = 7root3",
        ),
    ],
)
def test_later_lines_are_done_again_in_the_students_notation(problem, key, working, expected):
    assert correction(problem, key, working) == expected


def test_an_equation_that_becomes_a_quadratic_is_factorised():
    found = correction("Solve √(12 - x) = x.", "x = 3", "x = 12 - x | 2x = 12 | x = 6")
    assert lines(found)[-2:] == ["(x - 3)(x + 4) = 0", "x = 3"]


def test_a_formula_that_the_mended_sum_does_not_follow_is_left_out():
    found = correction(
        "A car starts from rest and accelerates at 2.5 m/s² for 8 s. How far does it go?",
        "80 m",
        "v = at = 2.5 × 8 = 20 m/s | s = vt = 20 × 8 = 160 m",
        "s = ut + ½at² | s = ½ × 2.5 × 8² = 80 m",
    )
    assert lines(found)[-1] == "s = 1/2 × 2.5 × 8² = 80 m"


def test_a_remark_that_excused_the_mistake_goes_with_it():
    found = correction(
        "Solve sin 2x = 0.5 for 0° ≤ x ≤ 360°.",
        "15°, 75°, 195°, 255°",
        "2x = 30°, 150° (390 is out of range) | x = 15°, 75°",
    )
    assert found == "2x = 30°, 150°, 390°, 510° | x = 15°, 75°, 195°, 255°"


def test_a_number_that_the_words_quote_changes_with_the_sum():
    found = correction(
        "A club had 40 members last year and has 50 this year. Find the percent increase.",
        "25%",
        "It went up by 50 - 40 = 10. | I divided the change by 50 and got 10/50 = 0.2. | So 20%.",
        "50 - 40 = 10 | 10/40 = 0.25 = 25%",
    )
    assert lines(found)[1:] == ["I divided the change by 40 and got 10/40 = 0.25.", "So 25%."]


def test_a_wrong_sum_in_words_is_not_given_the_right_value():
    found = correction(
        "Find the median of 40, 60, 72, 90.",
        "66",
        "In order they are 40, 60, 72, 90. | 60 plus 70 is 130 and half of that is 65.",
        "The middle two are 60 and 72 | (60 + 72)/2 = 66",
    )
    assert found == ""


def test_work_that_stops_short_goes_on_as_the_worked_solution_does():
    result = mark(
        "Ella saves £850 at 3% simple interest a year. How much has she after 4 years?",
        "1% = 8.50 | 3% = 25.50 | 25.50x4 = £102",
        "£952",
        reference=["850 × 0.03 = 25.50", "25.50 × 4 = 102", "850 + 102 = £952"],
    )
    assert [(line.change, line.text) for line in result.correction[2:]] == [
        ("kept", "25.50x4 = £102"),
        ("added", "850 + 102 = £952"),
    ]


@pytest.mark.parametrize("number", ["0", "9" * 400, "0." + "0" * 400 + "1", "1,2,3"])
def test_an_odd_number_does_not_stop_a_correction(number):
    problem = f"Tom has {number} stamps, 4 red pens and 5 blue. How many pens?"
    assert correction(problem, "9", "4 + 5 = 10 pens") == "4 + 5 = 9 pens"


def test_numbers_are_written_as_on_a_calculator_where_the_student_did():
    found = correction(
        "A wave has speed 3.0 × 10^8 m/s and wavelength 500 nm. Find its frequency.",
        "6.0 × 10^14 Hz",
        "L = 5.0e-6 m | f = 3.0e8/5.0e-6 = 6.0e13 Hz",
        "λ = 5.0 × 10^-7 m | f = 3.0 × 10^8/(5.0 × 10^-7) = 6.0 × 10^14 Hz",
    )
    assert found == "L = 5.0e-7 m | f = 3.0e8/5.0e-7 = 6.0e14 Hz"


def test_a_bracket_that_was_only_copied_down_stays_as_it_is():
    working = "(2x+1)² - 3(2x+1) | = 4x² + 1 - 3(2x+1) | = 4x² - 6x - 2"
    found = correction("Expand (2x + 1)² - 3(2x + 1).", "4x² - 2x - 2", working)
    assert lines(found)[1:] == ["= 4x² + 4x + 1 - 3(2x+1)", "= 4x² - 2x - 2"]


def test_an_exact_answer_is_not_followed_by_a_decimal():
    working = "5sqrt2 + 3sqrt2 = 8sqrt4 | 8*2 = 16"
    assert correction("Simplify √50 + √18.", "8√2", working) == "5sqrt2 + 3sqrt2 = 8sqrt2"


def test_a_value_from_the_worked_solution_comes_with_the_line_that_gives_it():
    found = correction(
        "A 1200 kg car rounds a curve of radius 50 m at 54 km/h. Find the friction force.",
        "5400 N",
        "F=mv^2/r | F=1200(54)^2/50 | F=69984 N",
        "v = 15 m/s | F = mv^2/r = 1200(225)/50 | = 5400 N",
    )
    assert found == "F=mv^2/r | v = 15 m/s | F=1200(15)^2/50 | F=5400 N"


def test_a_power_is_mended_as_a_power():
    found = correction("Write (2^3)^4 as a single power of 2.", "2^12", "(2^3)^4 = 2^7")
    assert found == "(2^3)^4 = 2^12"


def test_a_slip_in_long_multiplication_leaves_the_other_part_alone():
    working = "37 x 4 = 128 | 37 x 20 = 740 | 740 + 128 = 868"
    found = correction("A box holds 37 pens. How many are in 24 boxes?", "888", working)
    assert found == "37 x 4 = 148 | 37 x 20 = 740 | 740 + 148 = 888"


def test_a_true_formula_below_the_mistake_stays():
    found = correction(
        "Given that sin θ = 5/13 and θ is obtuse, find the exact value of sin 2θ.",
        "-120/169",
        "adj = √(169-25) = 12 | cosθ = 12/13 | sin2θ = 2sinθcosθ | = 2 × 5/13 × 12/13 = 120/169",
        "θ obtuse so cos θ = -12/13 | sin 2θ = 2(5/13)(-12/13) = -120/169",
    )
    assert "sin2θ = 2sinθcosθ" in lines(found)


def test_the_worked_solution_is_not_pasted_under_a_line_that_may_be_the_mistake():
    result = mark(
        "Test scores are normally distributed with mean 72 and standard deviation 6. Use the "
        "68-95-99.7 rule to estimate how many of 400 students scored above 84.",
        "z = (84-72)/6 = 2 | 95% of the scores are within 2 SDs | so 5% are above 84"
        " | .05 * 400 = 20 students",
        "10",
        reference=["(100% - 95%)/2 = 2.5%", "0.025(400) = 10"],
    )
    assert result.first_wrong is not None
    assert "so 5% are above 84" not in mended(result)
