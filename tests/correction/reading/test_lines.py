import pytest
from hypothesis import given
from hypothesis import strategies as st

from correction.expressions.tree import Op
from correction.expressions.writing import show
from correction.reading.dialect import Dialect
from correction.reading.lines import read
from tests.correction.helpers import mark, seeded, verdicts

DIALECT = Dialect(letters=frozenset("abnxy"), unknowns=frozenset("xy"))
SIGNS = {Op.ADD: "+", Op.SUB: "-", Op.NEG: "-", Op.MUL: "*", Op.DIV: "/", Op.POW: "^"}


def tree(expr):
    """Prefix notation, which leaves no doubt about what binds to what."""
    expr = expr.bare
    if not expr.args:
        return expr.text
    head = SIGNS.get(expr.op) or expr.text or expr.op.name.lower()
    return f"({head} {' '.join(map(tree, expr.args))})"


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        ("(* 3 (- x 2))", ["3(x - 2)", "3*(x-2)", "3(x − 2)", r"3\left(x - 2\right)", "3[x - 2]"]),
        ("(* 3 4)", ["3*4", "3 × 4", "3·4", r"3 \times 4", r"$3 \cdot 4$"]),
        ("(/ 3 4)", ["3/4", "3 ÷ 4", "¾", r"\frac{3}{4}", r"\dfrac34", r"3 \div 4"]),
        ("(/ (+ x 1) 2)", ["(x + 1)/2", r"\frac{x+1}{2}", r"\(\tfrac{x + 1}{2}\)"]),
        ("(^ x 2)", ["x^2", "x²", "x^{2}", "x**2", "x^(2)"]),
        ("(^ 2 (- 3))", ["2^-3", "2⁻³", "2^{-3}", "2^(-3)"]),
        ("(- (^ 3 2))", ["-3^2", "−3²"]),
        ("(^ (- 3) 2)", ["(-3)^2", "(−3)²"]),
        ("(^ 2 (^ 3 2))", ["2^3^2", "2^{3^2}"]),
        ("(- (- 9 4) 2)", ["9 - 4 - 2"]),
        ("(+ 2 (* 3 4))", ["2 + 3 × 4"]),
        ("(* (/ 24 4) 2)", ["24 ÷ 4 × 2"]),
        ("(* 2 (sqrt 3))", ["2√3", "2 sqrt(3)", r"2\sqrt{3}", r"2\sqrt3"]),
        ("(root 8 3)", ["∛8", r"\sqrt[3]{8}"]),
        ("(abs (- x 3))", ["|x - 3|", r"\left|x - 3\right|", "abs(x - 3)"]),
        ("(* 2 π)", ["2π", "2pi", r"2\pi"]),
        ("(mixed 2 (/ 1 2))", ["2 1/2", "2½", r"2\frac{1}{2}"]),
        ("(log 8 2)", ["log_2(8)", "log₂ 8", r"\log_{2} 8"]),
        ("(ln (* 2 x))", ["ln(2x)", "ln 2x", r"\ln 2x"]),
        ("(factorial 5)", ["5!"]),
        ("(choose 5 2)", [r"\binom{5}{2}", "5C2"]),
        ("1200.50", ["1200.50", "1,200.50", "1{,}200.50"]),
        ("(% 20)", ["20%", r"20\%"]),
        ("(° 30)", ["30°", r"30^\circ", r"30^{\circ}"]),
        ("(cm 5)", ["5 cm", "5cm", r"5 \text{ cm}", r"5\,\mathrm{cm}"]),
        ("(≤ x 3)", ["x <= 3", "x ≤ 3", r"x \le 3", r"x \leq 3", r"x \leqslant 3"]),
        ("(≠ x 0)", ["x != 0", "x ≠ 0", r"x \neq 0"]),
        ("(<≤ (- 2) x 3)", ["-2 < x <= 3", "−2 < x ≤ 3"]),
        ("(= x (plus_minus 7))", ["x = ±7", r"x = \pm 7", "x = +/-7"]),
        ("(or (= x 1) (= x 2))", ["x = 1 or x = 2", r"x = 1 \text{ or } x = 2", "$x=1$ or $x=2$"]),
        ("(= x 6)", [r"\boxed{x = 6}", "∴ x = 6", "Step 3: x = 6", "so x = 6.", "$$x = 6$$"]),
    ],
)
def test_every_spelling_is_read_as_the_same_tree(expected, spellings):
    found = {text: [tree(c.expr) for c in read(text, DIALECT).claims] for text in spellings}
    assert found == {text: [expected] for text in spellings}


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        ("She has 3 + 4 = 7 apples.", ["3 + 4 = 7"]),
        ("3x = 18, so x = 6", ["3x = 18", "x = 6"]),
        ("3x = 18 => x = 6", ["3x = 18", "x = 6"]),
        (r"$3x = 18 \Rightarrow x = 6$", ["3x = 18", "x = 6"]),
        (r"Since $x^2 = 9$, we get $x = \pm 3$.", ["x² = 9", "x = ±3"]),
        ("2x + y = 7   (1)", ["2x + y = 7"]),
        ("(1) - (2): 2y = 6", ["2y = 6"]),
        ("x = 6 ✓", ["x = 6"]),
        ("Now I will expand the brackets.", []),
        ("", []),
    ],
)
def test_claims_are_found_among_words_and_labels(text, claims):
    line = read(text, DIALECT)
    assert [show(claim.expr) for claim in line.claims] == claims
    assert not line.unread


@pytest.mark.parametrize("text", ["3x + = 12", "3(x - 2 = 12", r"\frac{1}{ = 2", "2 ^ * 3 = 8"])
def test_broken_mathematics_is_reported_and_not_guessed_at(text):
    assert read(text, DIALECT).unread


@pytest.mark.parametrize(
    ("problem", "working"),
    [
        ("Solve x/2 + 1 = 4", "1/2x = 3 | x = 6"),
        ("Solve 1/(2x) + 1 = 4", "1/2x = 3 | x = 1/6"),
        ("Work out 3 × 4 + 1", "3 x 4 = 12 | 12 + 1 = 13"),
        ("Solve 2x = 5", "2x = 5 | x = 2,5"),
        ("Solve x^2 - 7x + 10 = 0", "(x - 2)(x - 5) = 0 | x = 2,5"),
        ("Solve 2x = 2500", "2x = 2,500 | x = 1,250"),
        ("Solve 4x = 5", "4x = 5 | x = 1,250"),
        ("Solve x^2 = 9", "x^2 = 9 | x = +-3"),
        ("Solve 4x = 20", "4x = 20 | X = 5"),
        ("Work out (3 + 4) × 2", "3 + 4 = 7 × 2 = 14"),
    ],
)
def test_an_ambiguous_line_is_read_the_way_that_makes_the_student_right(problem, working):
    result = mark(problem, working)
    assert (result.status, set(verdicts(result).split())) == ("correct", {"right"})


@pytest.mark.parametrize(
    ("problem", "working"),
    [
        ("Solve x/2 + 1 = 4", "1/2x = 5"),
        ("Work out 3 × 4 + 1", "3 x 4 = 14"),
        ("Solve 2x = 5", "x = 2,6"),
        ("Work out (3 + 4) × 2", "3 + 4 = 7 × 2 = 15"),
    ],
)
def test_a_line_that_is_false_in_every_reading_is_wrong(problem, working):
    assert verdicts(mark(problem, working)) == "wrong"


@seeded(300)
@given(st.text(max_size=60))
def test_any_text_can_be_read_and_its_claims_lie_in_order_within_it(text):
    edges = [edge for claim in read(text, DIALECT).claims for edge in claim.span]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
