import pytest

from correction import Piece, typeset


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("No idea", [("No idea", False)]),
        ("so x = 6.", [("so ", False), ("x = 6", True), (".", False)]),
        ("Then $x^2 = 9$ too", [("Then ", False), ("x^2 = 9", True), (" too", False)]),
        ("She has 12 apples", [("She has 12 apples", False)]),
        ("One is $3 and two are $6", [("One is $3 and two are $6", False)]),
    ],
)
def test_a_line_is_cut_into_prose_and_mathematics(text, expected):
    assert [(piece.text, piece.latex is not None) for piece in typeset(text)] == expected


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("x = 14/3", r"x=\frac{14}{3}"),
        ("x² <= 9", r"{x}^{2}\le9"),
        ("2 * sqrt(3)", r"2\times\sqrt{3}"),
        ("s = 1/2 at^2", r"s=\frac{1}{2}a{t}^{2}"),
        ("a/2 x = 3", r"a/2\x=3"),
        ("x = -b/2a", "x=-b/2a"),
        ("x = 32e5", r"x=\text{32e5}"),
        ("-12 squared = 144", r"-12\text{squared}=144"),
        (r"$x = 3 \\ y = 4$", r"{}x=3\\y=4{}"),
        (r"$\vec{AB} = 2\vec{a}$", r"{}\vec{AB}=2\vec{a}{}"),
        (r"2x = 4 \Rightarrow x = 2", r"{}2x=4\Rightarrowx=2{}"),
        (r"v = 5 \frac{m}{s}", r"v=5\text{m/s}"),
        (r"v = 5 \frac{m^2}{s}", r"{}v=5\frac{m^2}{s}{}"),
        ("25% of 80", r"25\%\text{of}80"),
    ],
)
def test_plain_mathematics_becomes_latex(text, latex):
    assert [piece.latex.replace(" ", "") for piece in typeset(text)] == [latex]


def test_a_change_is_highlighted_in_mathematics_and_in_prose():
    (maths,) = typeset("3x = 18", [(5, 7)])
    assert maths.latex.replace(" ", "") == r"3x=\htmlClass{changed}{18}"
    assert typeset("Now divide it", [(4, 10)]) == (
        Piece("Now "),
        Piece("divide", marked=True),
        Piece(" it"),
    )


@pytest.mark.parametrize(
    "text",
    ["<script>alert(1)</script>", '<img src="a" onerror="alert(1)">', "<b>x = 6</b>", "a &amp; b"],
)
def test_markup_is_kept_as_text(text):
    pieces = typeset(text)
    assert "".join(piece.text for piece in pieces) == text
    assert not any(tag in (piece.latex or "") for piece in pieces for tag in ("<script", "<img"))


@pytest.mark.parametrize("text", [r"$\htmlClass{changed}{x}$", r"\htmlStyle{color:red}{x^2}"])
def test_a_student_cannot_write_the_commands_that_highlight(text):
    assert not any(r"\html" in (piece.latex or "") for piece in typeset(text))


def test_a_line_too_long_to_read_is_shown_as_it_is():
    assert typeset("1+" * 10_001) == (Piece("1+" * 10_001),)


def test_a_hyphenated_word_is_no_subtraction():
    assert [piece.latex for piece in typeset("The mistake is in the set-up.")] == [None]
