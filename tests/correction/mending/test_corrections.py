import pytest

from tests.correction.helpers import changes, lines, mark, mended

METHODS = [
    ("Solve 3(x - 2) = 12", "x - 2 = 9 | x = 11", "x - 2 = 4 | x = 6"),
    ("Solve 5 - 2x < 11", "-2x < 6 | x < -3", "-2x < 6 | x > -3"),
    ("Solve x/2 + 3 = 7", "x + 3 = 14 | x = 11", "x + 6 = 14 | x = 8"),
    (
        "Solve x² + 6x - 7 = 0",
        "(x + 3)² - 6 - 7 = 0 | (x + 3)² = 13 | x + 3 = ±√13 | x = -3 ± √13",
        "(x + 3)² - 9 - 7 = 0 | (x + 3)² = 16 | x + 3 = ±√16 | x = -3 ± √16 | x = -7 or x = 1",
    ),
    (
        "Solve x² - 4x - 5 = 0",
        "x² - 4x = 5 | (x - 2)² = 1 | x - 2 = ±1 | x = 3 or x = 1",
        "x² - 4x = 5 | (x - 2)² = 9 | x - 2 = ±3 | x = 5 or x = -1",
    ),
    (
        "Solve x² - x - 6 = 0",
        "(x + 3)(x - 2) = 0 | x = -3 or x = 2",
        "(x + 2)(x - 3) = 0 | x = 3 or x = -2",
    ),
    (
        "Solve x² - 5x + 6 = 0",
        "x = (-5 ± √(25 - 24))/2 | x = (-5 ± 1)/2 | x = -2 or x = -3",
        "x = (5 ± √(25 - 24))/2 | x = (5 ± 1)/2 | x = 3 or x = 2",
    ),
    ("Solve x² = 25", "x² = 25 | x = 5", "x² = 25 | x = 5 or x = -5"),
    (
        "Solve 3x + 2y = 16 and x + 2y = 8",
        "(1) - (2): 2x = 24 | x = 12 | 12 + 2y = 8 | 2y = -4 | y = -2",
        "(1) - (2): 2x = 8 | x = 4 | 4 + 2y = 8 | 2y = 4 | y = 2",
    ),
    (
        "Solve y = 2x - 1 and 3x + 2y = 12",
        "3x + 2(2x - 1) = 12 | 7x - 1 = 12 | x = 13/7 | y = 19/7",
        "3x + 2(2x - 1) = 12 | 7x - 2 = 12 | x = 2 | y = 3",
    ),
    ("Work out 2/3 + 1/4", "= 8/12 + 5/12 | = 13/12", "= 8/12 + 3/12 | = 11/12"),
    ("Expand 2(x + 3) - 3(x - 1)", "2x + 6 - 3x - 3 | = -x + 3", "2x + 6 - 3x + 3 | = -x + 9"),
    ("Simplify √50 + √8", "5√2 + 4√2 | 9√2", "5√2 + 2√2 | 7√2"),
    ("Solve log_3(x + 2) = 2", "x + 2 = 6 | x = 4", "x + 2 = 9 | x = 7"),
    ("Differentiate y = (2x + 1)^3", "dy/dx = 3(2x + 1)^2", "dy/dx = 6(2x + 1)^2"),
    (
        "Solve x² = 5x",
        "x² + 5x = 0 | x + 5 = 0 | x = -5",
        "x² - 5x = 0 | x = 0 or x - 5 = 0 | x = 5 or x = 0",
    ),
    ("Solve (x + 1)² = 16", "x + 1 = 4 | x = 3", "x + 1 = ±4 | x = 3 or x = -5"),
    (
        "Solve (x - 3)(x + 2) = 9(x - 3)",
        "x + 2 = 9 | x = 7",
        "x - 3 = 0 or x + 2 = 9 | x = 7 or x = 3",
    ),
    ("Solve |x - 2| = 5", "x - 2 = 5", "x - 2 = ±5 | x = -3 or x = 7"),
    (
        "Solve |2x - 1| = 7",
        "2x - 1 = 7 | x = 5 | 2x - 1 = -7 | x = -4",
        "2x - 1 = 7 | x = 4 | 2x - 1 = -7 | x = -3",
    ),
    ("Solve x² = 25", "x² = 25 | x = 4", "x² = 25 | x = 5 or x = -5"),
    ("Solve x² = 16, where x > 0", "x² = 16 | x = 4 or x = -4", "x² = 16 | x = 4"),
    (
        "Solve √(x + 2) = x",
        "x + 2 = x² | x² + x - 2 = 0 | x = -2 or x = 1",
        "x + 2 = x² | x² - x - 2 = 0 | x = 2",
    ),
    (
        "Solve x² - 5x + 6 = 0",
        "x = (4 + 1)/2 = 3 | x = (5 - 1)/1 = 2",
        "x = (5 + 1)/2 = 3 | x = (5 - 1)/2 = 2",
    ),
    ("Solve x/(x - 2) = 3", "x = 3x - 2 | 2 = 2x | x = 1", "x = 3x - 6 | 6 = 2x | x = 3"),
    (
        "Solve 3^(2x) = 81^(x-1)",
        "3^(2x) = 3^(4x - 1) | 2x = 4x - 1 | x = 1/2",
        "3^(2x) = 3^(4x - 4) | 2x = 4x - 4 | x = 2",
    ),
    ("Make r the subject of A = πr²h", "A/(πh) = r² | r = A/(2πh)", "A/(πh) = r² | r = √(A/(πh))"),
    ("Work out 2/3 + 1/4", "8/12 + 1/12 | = 9/12", "8/12 + 3/12 | = 11/12"),
    ("Work out 2 + 3 × 4", "2 + 3 × 4 = 5 × 4 | = 20", "2 + 3 × 4 = 2 + 12 | = 14"),
    (
        "Work out 10⁵ ÷ 10⁻² × 0.5, in standard form",
        "10³ × 0.5 | = 5 × 10²",
        "10⁷ × 0.5 | = 5 × 10⁶",
    ),
    ("Expand (2 + √3)²", "(2 + √3)² = 4 + 3 | = 7", "(2 + √3)² = 4 + 4√3 + 3 | = 4√3 + 7"),
    ("Simplify √63 + √28", "√63 + √28 = √(63 + 28) | = √91", "√63 + √28 = 3√7 + 2√7 | = 5√7"),
    (
        "Rationalise the denominator of 6/√3",
        "6/√3 × √3/√3 | = 6√3/9 | = 2√3/3",
        "6/√3 × √3/√3 | = 6√3/3 | = 2√3",
    ),
    (
        "Factorise 6x² - x - 15",
        "6x² + 10x - 9x - 15 | = 2x(3x + 5) - 3(3x + 5) | = (2x - 3)(3x + 5)",
        "6x² - 10x + 9x - 15 | = 2x(3x - 5) + 3(3x - 5) | = (2x + 3)(3x - 5)",
    ),
    ("Find ∫ (6x² + 2) dx", "6x³/2 + 2x + C | = 3x³ + 2x + C", "6x³/3 + 2x + C | = 2x³ + 2x + C"),
    (
        "Solve x² - 5x + 6 = 0",
        "(x + 2)(x + 3) = 0 | x + 2 = 0 | x = -2 | x + 3 = 0 | x = -3",
        "(x - 2)(x - 3) = 0 | x - 2 = 0 | x = 2 | x - 3 = 0 | x = 3",
    ),
    ("Work out 36 ÷ (2 + 4) × 3", "36 ÷ 6 × 3 | 36 ÷ 18 | 2", "36 ÷ 6 × 3 | 18"),
]
NOTATIONS = [
    ("Solve 4x + 1 = 8", r"$4x = 9$ | $x = \dfrac{9}{4}$", r"$4x = 7$ | $x = \dfrac{7}{4}$"),
    ("Solve 3(x - 2) = 12", "3x-2=12 | 3x=14 | x=14/3", "3x-6=12 | 3x=18 | x=6"),
    (
        "Solve 3(x - 2) = 12",
        "3x − 2 = 12 | ∴  3x = 14 | x = 14 ÷ 3",
        "3x − 6 = 12 | ∴  3x = 18 | x = 18 ÷ 3 | x = 6",
    ),
    ("Solve 4x + 1 = 8", r"$4x = 9$ | So $x = \frac{9}{4}$.", r"$4x = 7$ | So $x = \frac{7}{4}$."),
    ("Solve 4x + 1 = 8", "4x = 9 | x = 2.25", "4x = 7 | x = 1.75"),
    ("Solve 4x + 1 = 8", "4x = 9 | x = 2,25", "4x = 7 | x = 1,75"),
    ("Solve 4x + 1 = 8", "4x = 9 | x = 2 1/4", "4x = 7 | x = 1 3/4"),
    ("Solve -2x ≤ 6", "-2x <= 6 | x <= -3", "-2x <= 6 | x >= -3"),
    ("Solve -2x ≤ 6", r"-2x \le 6 | x \le -3", r"-2x \le 6 | x \ge -3"),
    (
        "Solve 2x + 3 = 11",
        "Taking away 3 gives 2x = 14. | Halve it | My answer is x = 7.",
        "Taking away 3 gives 2x = 8. | Halve it | My answer is x = 4.",
    ),
    (
        "Solve 2x + 3 = 11",
        "2x = 14 | x = 7 | Check: 2 × 7 = 14",
        "2x = 8 | x = 4 | Check: 2 × 4 = 8",
    ),
]


@pytest.mark.parametrize(("problem", "working", "expected"), METHODS)
def test_the_correction_keeps_the_students_method(problem, working, expected):
    assert mended(mark(problem, working)) == expected


@pytest.mark.parametrize(("problem", "working", "expected"), NOTATIONS)
def test_the_correction_keeps_the_students_notation_and_words(problem, working, expected):
    assert mended(mark(problem, working)) == expected


def test_money_keeps_its_sign_commas_and_pence():
    problem = "Six bikes cost £250.25 each, and delivery is £20. Find the total."
    working = "The bikes cost 6 × £250.25 = £1,401.50 | In all £1,401.50 + £20 = £1,421.50"
    assert mended(mark(problem, working, "1521.50")) == (
        "The bikes cost 6 × £250.25 = £1,501.50 | In all £1,501.50 + £20 = £1,521.50"
    )


@pytest.mark.parametrize(
    ("problem", "working", "expected", "how"),
    [
        ("Solve 2x + 1 = 7", "2x = 6", "2x = 6 | x = 3", "kept added"),
        ("Solve $2x + 1 = 7$", "$2x = 6$", "$2x = 6$ | $x = 3$", "kept added"),
        ("Solve 2x + 1 = 7", "2x = 8", "2x = 6 | x = 3", "fixed added"),
        ("Factorise fully 4x² + 8x", "= 2x(2x + 4)", "= 2x(2x + 4) | = 4x(x + 2)", "kept added"),
        ("Solve 1 - 2x < 7", "-2x < 6", "-2x < 6 | x > -3", "kept added"),
        (
            "Solve x² - 5x + 6 = 0",
            "(x - 2)(x - 3) = 0",
            "(x - 2)(x - 3) = 0 | x = 2 or x = 3",
            "kept added",
        ),
    ],
)
def test_unfinished_work_is_finished(problem, working, expected, how):
    result = mark(problem, working)
    assert (mended(result), changes(result)) == (expected, how)
    assert result.correction[-1].source is None


def test_each_corrected_line_says_where_it_came_from_and_what_changed():
    working = "3(x - 2) = 12 | 3x - 2 = 12 | 3x = 14 | so x = 14/3"
    result = mark("Solve 3(x - 2) = 12", working)
    assert changes(result) == "kept fixed recomputed recomputed"
    assert [line.source for line in result.correction] == [0, 1, 2, 3]
    before = [
        [text[slice(*span)] for span in step.marked]
        for text, step in zip(lines(working), result.steps, strict=True)
    ]
    after = [[line.text[slice(*span)] for span in line.marked] for line in result.correction]
    assert before == [[], ["2"], ["14"], ["14/3"]]
    assert after == [[], ["6"], ["18"], ["6"]]


@pytest.mark.parametrize(("problem", "working"), [row[:2] for row in METHODS + NOTATIONS])
def test_a_correction_passes_the_same_checks_as_a_students_work(problem, working):
    assert mark(problem, mended(mark(problem, working))).status == "correct"


@pytest.mark.parametrize("decoy", ["4", "5", "7", "14/3", "-6", "18"])
def test_an_equation_is_mended_to_its_true_answer_whatever_the_key_says(decoy):
    result = mark("Solve 3(x - 2) = 12", "3x - 2 = 12 | 3x = 14 | x = 14/3", decoy)
    assert mended(result) == "3x - 6 = 12 | 3x = 18 | x = 6"


# Each decoy is one small edit away: a number by one, an operator, or a step left out.
@pytest.mark.parametrize("decoy", ["44", "42", "53", "55", "15", "48", "240"])
@pytest.mark.parametrize("working", ["4 × 12 = 48 | 48 - 5 = 43", "4 × 12 = 46 | 46 - 5 = 41"])
def test_working_is_never_bent_to_reach_a_wrong_key(working, decoy):
    problem = "Sam buys 4 boxes of 12 eggs and breaks 5. How many eggs are left?"
    result = mark(problem, working, decoy)
    assert (result.status, result.correction, result.answer) == ("flagged", (), None)
