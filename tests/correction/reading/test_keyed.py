"""Lines as the mathematics keyboard writes them are read as they stand, or not at all."""

import pytest

from correction import Legibility, Problem, Verdict, correct, read_back
from correction.reading.confirmed import Confirmed


def tree(expr):
    if expr.op.name == "GROUP":
        return tree(expr.args[0])
    head = expr.text if expr.op.name in ("CALL", "QUANTITY", "CHAIN") else expr.op.name.lower()
    return f"{head}({' '.join(map(tree, expr.args))})" if expr.args else expr.text


@pytest.mark.parametrize(
    ("latex", "meaning"),
    [
        (r"so\ x=2\ or\ x=3", "or(=(x 2) =(x 3))"),
        (r"x=0,3", "=(x list(0 3))"),
        (r"Area=12\ m^{2}", "=(area m^2(12))"),
        (r"v=u+at", "=(v add(u mul(a t)))"),
        (r"\pi r^{2}\ h", "mul(mul(π pow(r 2)) h)"),
        (r"20\ \frac{m}{s}", "m/s(20)"),
        (r"30\degree", "°(30)"),
        (r"15\%\ of\ 80", "mul(%(15) 80)"),
        (r"2\frac{1}{2}", "mixed(2 div(1 2))"),
        (r"2\frac{1}{2x}", "mul(2 div(1 mul(2 x)))"),
        (r"\sqrt{2}^{2}", "pow(sqrt(2) 2)"),
        (r"3\sqrt{2}\ cm", "cm(mul(3 sqrt(2)))"),
        (r"\sqrt[10]{2}", "root(2 10)"),
        (r"2e-1", "sub(mul(2 e) 1)"),
        (r"\frac{d}{dx}\left(x+1\right)^{2}", "derivative(pow(add(x 1) 2) x)"),
        (r"P\left(A\right)=1", "=(P(A) 1)"),
        (r"x+y=3\ \left(1\right)", "=(add(x y) 3)"),
        (r"x=3.14\ \left(2\ dp\right)", "=(x 3.14)"),
    ],
)
def test_it_is_read_as_it_stands(latex, meaning):
    text = f"${latex}$"
    assert [tree(claim.expr) for claim in Confirmed.of("", [text]).shown(text).claims] == [meaning]
    assert read_back("", [text])[0].legibility is Legibility.MATHEMATICS


@pytest.mark.parametrize(
    "latex",
    [
        r"x=3\placeholder{}", r"\frac{\placeholder{}}{\placeholder{}}", "x)", "2x+", "x=", "x.y",
        r"x^{2+3=7}", r"x^{2}3", "2^10", "x2+1", r"2\ m3", "2e3", "x=2orx=3", "2abcde=3",
        r"2\frac{7}{5}", "4:10=2:5", r"\sqrt[n]{16}", r"\log_{2x}8", r"\vec{a}=2", r"x\approxeq2",
        r"\backslash foo", r"\foo=2", pytest.param("1+~~" + "{" * 2000 + "~~2", id="deep"),
    ],
)  # fmt: skip
def test_what_would_be_a_guess_is_unread_and_is_not_marked(latex):
    steps = [f"${latex}$"]
    assert read_back("", steps)[0].legibility is Legibility.UNREAD
    result = correct(Problem("Solve 2x = 6"), steps, is_confirmed=True)
    assert result.steps[0].verdict is Verdict.UNCHECKED


def test_an_unread_line_is_set_only_if_katex_knows_it():
    found = read_back("", [r"$2+\placeholder{}$", r"$2+\foo$"])
    assert [each.pieces[0].latex for each in found] == [r"2+\square ", None]
