"""What a PDF draws, read back from its glyphs."""

import re
import unicodedata
from collections import Counter

import pypdfium2
import pytest
import typst

from correction import Change
from tests.helpers import run_jobs
from tests.tutor.intake.making import photo
from tutor.assignments.models import Problem
from tutor.classes.models import Student
from tutor.exports import lettering
from tutor.exports.feedback import Feedback, Level, Part, Step, feedback_for
from tutor.exports.formulas import formula
from tutor.exports.pdf import sheets
from tutor.marking.side_by_side import Line
from tutor.pictures.adding import add_picture
from tutor.sample.load import sample_assignment

SPELLINGS = {"−": "-", "*": "×", "<=": "≤", ">=": "≥"}
LAYOUT = r"[\s\u200b\u200e\ufffe()/^]"
"""A stacked fraction or a power is drawn without these."""
MIDDLE = 308
"""Where the column of mended lines starts, in points."""


def symbols(text):
    for spelling, sign in SPELLINGS.items():
        text = text.replace(spelling, sign)
    return re.sub(LAYOUT, "", unicodedata.normalize("NFKC", text))


def drawn(pdf, **bounds):
    pages = (page.get_textpage() for page in pypdfium2.PdfDocument(pdf))
    return [page.get_text_bounded(**bounds) for page in pages]


def sheet(*steps, name="Al Ng", comment="", **options):
    part = Part(Problem(label="1"), "Look again.", steps=steps, comment=comment)
    return sheets("Test", [Feedback(Student(name=name), [part], None)], **options)


def mended(text, marked=()):
    return Step(1, "", False, mended=Line(text, Change.KEPT, marked=marked))


def mended_column(steps):
    """Step numbers and the student's work are to the left of it."""
    pdf = sheet(*(mended(x.mended.text, x.mended.marked) for x in steps))
    return symbols("".join(drawn(pdf, left=MIDDLE))).replace("Mended", "")


@pytest.mark.thorough
def test_every_symbol_of_every_sample_solution_is_drawn(teacher, remembering_engine):
    assignment = sample_assignment(teacher)
    Problem.objects.exclude(paper=assignment.paper).delete()
    run_jobs()
    feedback = feedback_for(assignment, Level.MENDED, with_drafts=True)
    steps = [x for each in feedback for part in each.parts for x in part.steps]
    assert sum(part.is_mended for each in feedback for part in each.parts) > 40

    own = [mended(x.text, x.marked) for x in steps]
    lines = {(x.mended.text, *x.mended.marked): x for x in (*steps, *own) if x.mended}.values()
    crosses = str.maketrans("x", "×")  # Students type 6x3, which is drawn as 6 × 3.
    expected = symbols("".join(x.mended.text for x in lines))
    assert mended_column(lines).translate(crosses) == expected.translate(crosses)

    printed = symbols("".join(drawn(sheets("Test", feedback))))
    typed = symbols("".join(x.text + (x.mended or Line("")).text for x in steps))
    assert Counter(typed.translate(crosses)) - Counter(printed.translate(crosses)) == Counter()


@pytest.mark.parametrize(
    "text", ["x > -4", "336 − 279 = 57", "5 × 7 = 35", "$5 + $3 = $8", "25% of 80"]
)
def test_a_line_keeps_its_symbols_whichever_is_highlighted(text):
    steps = [mended(text, [(n, n + 1)]) for n in range(len(text))]
    assert mended_column(steps) == symbols(text) * len(text)


def test_a_comment_is_prose_and_nobodys_text_is_markup():
    markup = '#panic("x") *a* $b$ <c> @d ]'
    [page] = drawn(
        sheet(Step(1, "#pagebreak()", True), name=markup, comment=f"due 5/1/27 {markup}")
    )
    assert (page.count(markup), "due 5/1/27" in page, "#pagebreak" in page) == (2, True, True)


@pytest.mark.parametrize(
    "latex",
    [
        r"\frac{1}{",
        r"\nosuch x",
        r"\phantom{1}2",
        r"\def\a{\a\a}\a",
        r"1 \\ 2",
        "{" * 99 + "}" * 99,
    ],
)
def test_a_formula_that_cannot_be_drawn_whole_is_left_as_typed(latex):
    assert formula(latex) is None


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(lettering, "fonts", lambda: typst.Fonts(include_system_fonts=False))
    lettering._has_font.cache_clear()
    yield
    lettering._has_font.cache_clear()


def test_a_character_with_no_font_is_spelled_out_and_named_beforehand(
    no_system_fonts, client, assignment
):
    [page] = drawn(sheet(Step(1, "x = 3 \ufffe", True), name="李明 Юлия"))
    assert ("[Li][Ming] Юлия" in page, "[U+FFFE]" in page) == (True, True)
    Student.objects.filter(school_id="001").update(name="李明")
    assert "no font for 李 明" in client.get(f"{assignment.get_absolute_url()}hand-back/").text


@pytest.mark.parametrize("as_slips", [False, True])
def test_long_work_is_all_there_and_every_page_has_the_name(as_slips):
    lines = [
        "q" * 900,
        r"$\frac{" + "7+" * 80 + "7}{2}$",
        r"$\hspace{99999cm}x_1$",
        *["x = 28"] * 60,
    ]
    pdf = sheet(*(Step(None, text, False) for text in lines), as_slips=as_slips)
    pages = drawn(pdf, left=0, right=560)
    assert len(pages) > 1
    assert all(page.startswith("Al Ng") for page in pages)
    assert [symbols("".join(pages)).count(x) for x in ("q", "7", "28")] == [900, 81, 60]


def test_a_sheet_has_the_problems_picture_and_its_points(assignment, submit):
    problem = assignment.paper.problems.get(label="1")
    Problem.objects.update(marks=2, mark_points=["M1 for 3x = 18", "A1 x = 6"])
    add_picture(problem, photo(), "A balance")
    submit("3x = 18\nx = 5")
    run_jobs()
    feedback = [x for x in feedback_for(assignment, Level.MENDED, with_drafts=True) if x.total]
    [page] = pypdfium2.PdfDocument(pdf := sheets("Test", feedback))
    assert len(list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))) == 1
    assert symbols("Earned M1 for 3x = 18 Lost A1 x = 6") in symbols(drawn(pdf)[0])
