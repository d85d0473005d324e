import pytest
from hypothesis import given
from hypothesis import strategies as st

from correction.expressions.tree import Op, number
from correction.expressions.writing import LATEX, PLAIN, show, write
from correction.reading.dialect import Dialect
from correction.reading.lines import read
from tests.correction.helpers import seeded

DIALECT = Dialect(letters=frozenset("xy"), unknowns=frozenset("xy"))
ATOMS = st.sampled_from(["x", "y", "7", "12", "0.50", "3x", "x²", "π", "½", "1,200"])
SHAPES = [
    "@+@", "@  -  @", "@ − @", "@*@", "@ × @", r"@ \cdot @", "@ ÷ @", "(@)/(@)", "(@)( @ )",
    r"\frac{@}{ @ }", r"\left(@\right)^{@}", r"\sqrt{@} + √(@)",
]  # fmt: skip
EXPRESSIONS = st.recursive(
    ATOMS,
    lambda inner: st.builds(
        lambda shape, a, b: shape.replace("@", a, 1).replace("@", b, 1),
        st.sampled_from(SHAPES),
        inner,
        inner,
    ),
    max_leaves=6,
)
FRAGMENTS = [
    *"xy12 ()[]{}|+-−*/^_=<≤,.:!%°$√²½±\\", " or ", "so ", " cm", "sin", "log", r"\frac",
    r"\sqrt", r"\text{", r"\left(", r"\right)", r"\int", "dx",
]  # fmt: skip


def only_claim(text):
    (claim,) = read(text, DIALECT).claims
    return claim.expr


@seeded(200)
@given(EXPRESSIONS, st.sampled_from(["=", " = ", " <= ", " ≥", r" \le "]), EXPRESSIONS)
def test_an_unchanged_tree_is_written_as_the_student_typed_it(left, sign, right):
    text = left + sign + right
    assert write(only_claim(text), PLAIN) == write(only_claim(text), LATEX) == text


@seeded(500)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join))
def test_whatever_is_read_from_a_jumble_is_written_back_unchanged(text):
    claims = read(text, DIALECT).claims
    assert [write(c.expr, PLAIN) for c in claims] == [text[slice(*c.span)] for c in claims]


@pytest.mark.parametrize(
    ("text", "value", "expected"),
    [
        ("3x  -2=  12", 6, "3x  -6=  12"),
        (r"\dfrac{x}{2} \le 5", 6, r"\dfrac{x}{6} \le 5"),
        ("y = x²", 3, "y = x³"),
        ("y = 5 - 2", -6, "y = 5 - (-6)"),
        ("y = 2^x", -6, "y = (-6)^x"),
    ],
)
def test_changing_one_number_adds_only_the_brackets_that_it_needs(text, value, expected):
    changed = only_claim(text).rewrite(
        lambda node: number(value) if (node.op, node.text) == (Op.NUMBER, "2") else None
    )
    assert write(changed, PLAIN) == expected


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("3*x^2>=12", "3 × x² ≥ 12"),
        (r"\frac{x+1}{2}", "(x + 1)/2"),
        (r"\frac{1}{2x}", "1/(2x)"),
        (r"2\sqrt{x+1}", "2√(x + 1)"),
        ("x^{y+1}", "x^(y + 1)"),
    ],
)
def test_a_tree_is_shown_to_a_teacher_in_plain_unicode(text, shown):
    assert show(only_claim(text)) == shown
