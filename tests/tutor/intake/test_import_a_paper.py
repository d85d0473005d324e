from io import BytesIO

import pypdfium2 as pdfium
import pytest
import typst
from django.urls import reverse
from PIL import Image

from tests.tutor.intake.importing import Preview, undo_last
from tests.tutor.intake.making import copier_pdf, photo, reading
from tests.tutor.intake.papers import FILES, PAPER, TRIANGLE, document, grid, paragraph, picture
from tutor.assignments.models import Paper, Problem
from tutor.intake.troubles import UnreadableError
from tutor.pictures.adding import add_picture
from tutor.pictures.models import Picture


@pytest.fixture
def send(client, school_class):
    empty = school_class.assignments.create(paper=Paper.objects.create(title="Test"))
    return lambda content: Preview(client, "import-problems", empty, content)


def fields(content):
    return {each.label: each.fields for each in reading(content).problems().entries}


def typeset(source):
    source = f"#let triangle = bytes({tuple(TRIANGLE)})\n{source}"
    return typst.compile(source.encode(), ignore_system_fonts=True)


def test_a_paper_and_its_scheme_are_matched_by_label(send):
    preview = send(FILES)
    assert "Check problem 4, below." in preview.text
    assert "Needs your attention" not in preview.text
    assert preview.confirm() == "Added 11 problems."
    problems = {each.label: each for each in Problem.objects.all()}
    first = problems["1"]
    assert (first.answer, first.marks, first.topic) == ("x = 6", 2, "Linear equations")
    assert first.mark_points == ["M1 for 3x - 6 = 12 or x - 2 = 4", "A1 cao"]
    assert problems["6"].mark_points == ["B2 for (x + 3)(x + 4), or B1 for (x ± 3)(x ± 4)"]
    assert (problems["3"].reference, problems["7a"].reference) == (
        "9/12 + 2/12\n11/12",
        "12 × 7 = 84",
    )
    assert problems["7a"].mark_points == ["M1 for 12 × 7", "A1 for 84 m²"]
    assert [x.problem.label for x in Picture.objects.all()] == ["5", "7a", "7b"]
    assert problems["7b"].pictures.get().alt == "A rectangle, 12 m by 7 m"
    assert send(FILES).confirm() == "Added nothing."
    assert Picture.objects.count() == 3


def test_undoing_takes_back_its_pictures_and_spares_a_problem_with_the_teachers_own(
    send, client, school_class
):
    send({"a.txt": "5. Find it"}).confirm()
    send({"paper.docx": PAPER}).confirm()
    add_picture(Problem.objects.get(label="1"), photo(), "Mine")
    undo_last(client, school_class)
    assert {x.label: x.pictures.count() for x in Problem.objects.all()} == {"1": 1, "5": 0}


def test_labels_and_totals_that_do_not_match_are_pointed_out(send):
    paper = "1. Solve 2x = 6 [3]\n2. Solve 3x = 6"
    preview = send({"a.txt": "1. x = 3\nM1 for 6 ÷ 2\nA1 cao\n3. x = 9 B1", "b.txt": paper})
    assert "It is given 3 marks, but its mark scheme adds up to 2." in preview.text
    assert "Problem 2: The mark scheme has nothing with this label." in preview.text
    assert "Problem 3: It is in the mark scheme, but the paper has no" in preview.text
    assert preview.confirm() == "Added 2 problems. 1 was left out."


def test_a_scheme_can_come_later(send):
    send({"a.txt": "1. Solve 2x = 6"}).confirm()
    send({"b.txt": "1. x = 3\nM1 for a way to find x\nA1 cao"}).confirm()
    assert Problem.objects.values_list("text", "answer", "marks").get() == (
        "Solve 2x = 6",
        "x = 3",
        2,
    )


@pytest.mark.parametrize(
    ("text", "key", "points"),
    [
        ("1. 3x = 18 M1\nx = 6 A1", "x = 6", ["M1 3x = 18", "A1 x = 6"]),
        ("1. x = 6 (M1 for 3x = 18, A1 cao)", "x = 6", ["M1 for 3x = 18", "A1 cao"]),
        ("1. M1 for 3x = 18\nA1 for x = 6 oe", "x = 6", ["M1 for 3x = 18", "A1 for x = 6 oe"]),
        ("1. 2, 3\nB2 for both, B1 for one", "2, 3", ["B2 for both, B1 for one"]),
        ("1. 6\nM1 for 18\nA1 dep on M1", "6", ["M1 for 18", "A1 dep on M1"]),
        ("1. Find x\nAnswer: 6\n1 pt: sets it up", "6", ["1 pt: sets it up"]),
        ("1. Find x\nMark scheme:\nsets it up\nsolves\nKey: 6", "6", ["sets it up", "solves"]),
        ("1. Which square?\nB2 is black.\nAnswer: B2", "B2", []),
        ("Answers\n1. x = 6 metres (2 marks)", "x = 6 metres", []),
        ("Label,Key,Mark scheme\n1,6,M1 for 18; A1 cao", "6", ["M1 for 18", "A1 cao"]),
    ],
)
def test_points_are_told_from_the_key(text, key, points):
    found = fields({"a.txt": text})["1"]
    assert (found["answer"], found.get("mark_points", "").splitlines()) == (key, points)


def test_a_scheme_with_a_line_of_working_beside_each_mark():
    table = grid(
        ["Q", "Answer", "Mark", "Comments"],
        ["1", "Alternative method 1"],
        ["", "3x - 6 = 12", "M1", "oe"],
        ["", "x = 6", "A1", ""],
        ["", "Alternative method 2"],
        ["", "x - 2 = 4", "M1", ""],
        ["2 (a)", "12", "B1", ""],
    )
    found = reading({"a.docx": document(table)}).problems()
    assert [each.fields for each in found.entries] == [
        {"answer": "x = 6", "mark_points": "M1 3x - 6 = 12 oe\nA1 x = 6"},
        {"answer": "12", "mark_points": "B1 12"},
    ]
    assert "x - 2 = 4 M1" in [each.text for each in found.omissions]


def test_a_bracketed_mark_is_in_place_of_the_last_and_follow_through_is_kept():
    table = grid(
        ["Question", "Answer", "Mark", "Mark scheme", "Additional guidance"],
        ["1", "3x(2x + 3)", "B2", "for 3x(2x + 3)", "Ignore = 0"],
        ["", "", "(B1", "for x(6x + 9))", ""],
        ["2", "4", "M1", "for 2x = 8", "ft their expansion"],
    )
    assert [x["mark_points"] for x in fields({"a.docx": document(table)}).values()] == [
        "B2 for 3x(2x + 3)\nor B1 for x(6x + 9)",
        "M1 for 2x = 8, ft their expansion",
    ]


def test_a_question_with_a_bare_number_can_begin_with_anything():
    lines = [
        "1 Solve 2x = 6",
        "2 ABC is a triangle.\n3 cm is its height.\n(Total for Question 2 is 3 marks)\nTurn over",
        "3 25 students sat a test.\n(Total for Question 3 is 2 marks)",
        "4\nFind y.\n(Total for Question 4 is 1 mark)\nTOTAL FOR PAPER IS 7 MARKS",
    ]
    assert list(fields({"a.txt": "\n".join(lines)}).values()) == [
        {"text": "Solve 2x = 6"},
        {"text": "ABC is a triangle.\n3 cm is its height.", "marks": "3"},
        {"text": "25 students sat a test.", "marks": "2"},
        {"text": "Find y.", "marks": "1"},
    ]


def test_a_paper_that_is_laid_out_in_a_table_keeps_its_wording_and_its_data():
    layout = grid(["Question", "", "Marks"], ["1", "Find the mean score.", "3"])
    data = grid(["Score", "1", "2"], ["Frequency", "4", "6"])
    assert fields({"a.docx": document(layout, data)})["1"]["text"].splitlines() == [
        "Find the mean score.",
        "Score | 1 | 2",
        "Frequency | 4 | 6",
    ]


def test_a_table_of_questions_with_no_numbers_is_numbered():
    table = grid(["Question", "Answer"], ["Solve 2x = 6", "3"], ["Solve 2x = 8", "4"])
    assert fields({"a.docx": document(table)})["2"] == {"text": "Solve 2x = 8", "answer": "4"}


def test_what_was_cropped_in_word_stays_hidden():
    file = document(
        paragraph("1. Find x"), paragraph(picture(0, crop='r="50000"')), images=[photo()]
    )
    (diagram,) = reading({"a.docx": file}).problems().entries[0].diagrams
    assert Image.open(BytesIO(diagram.jpeg)).size == (60, 80)


@pytest.mark.parametrize("drawn", ["<w:r><w:drawing/></w:r>", "<w:r><w:object/></w:r>", picture(0)])
def test_a_drawing_that_cannot_be_read_is_named_at_its_problem(drawn):
    file = document(*map(paragraph, ("1. Find x", "2. Find y", drawn)), images=[b"a metafile"])
    (trouble,) = reading({"a.docx": file}).problems().troubles
    assert (trouble.where, "paste a screenshot" in trouble.reason) == ("Problem 2", True)


PDF_PAPER = r"""#set page(numbering: "1")
1 Solve $x/2 + 1 = 4$ #h(1fr) (2)

#align(right, line(length: 4cm))

2 Work out the area of the triangle.

#pad(left: 3cm, stack(dir: ltr, spacing: 4pt, align(horizon)[6 cm],
  stack(spacing: 4pt, polygon(stroke: 1pt, (0pt, 0pt), (0pt, 70pt), (110pt, 70pt)), [8 cm])))

Give the #underline[units].

Answer \.\.\.\.\.\.\.\. cm #h(1fr) (3)

3 Find the hypotenuse.

#image(triangle, width: 5cm)
"""
PDF_SCHEME = """#table(columns: (2cm, 3cm, 2cm, 6cm), inset: 8pt,
[Question], [Answer], [Mark], [Mark scheme],
[1], [$x = 6$], [M1], [for $display(x/2) = 3$], [], [], [A1], [cao],
[2], [24], [3], [M2 for $6 times 8 div 2$], [3], [10], [B1], [cao])"""


def test_a_pdfs_diagrams_are_cut_out_and_its_scheme_is_read_from_its_table():
    found = reading({"ms.pdf": typeset(PDF_SCHEME), "qp.pdf": typeset(PDF_PAPER)}).problems()
    first, second, third = found.entries
    assert first.fields["mark_points"] == "M1 for \\frac{x}{2} = 3\nA1 cao"
    assert second.fields["text"] == "Work out the area of the triangle.\nGive the units."
    assert [x.alt for x in second.diagrams] == ["A diagram, labelled 6 cm, 8 cm"]
    assert (len(first.diagrams), len(third.diagrams), found.troubles) == (0, 1, [])


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.pdf": copier_pdf(1)}, "is a scan"),
        ({"a.png": photo("PNG")}, "no text to read"),
        ({"a.docx": PAPER, "b.docx": b"not Word"}, "b.docx: This .docx file is damaged"),
        (dict.fromkeys(("a.txt", "b.txt", "c.txt"), "1. x"), "Send one file, or two"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(files, cause):
    with pytest.raises(UnreadableError, match=cause):
        reading(files).problems()


def test_the_paper_and_its_scheme_can_be_printed(send, client, school_class):
    send(FILES).confirm()
    Problem.objects.filter(label="1").update(text='#panic("x") <b>')
    pk = school_class.assignments.get().pk
    paper, scheme = (client.get(reverse(x, args=[pk])) for x in ("print-paper", "print-scheme"))
    with pdfium.PdfDocument(paper.content) as pages:
        text = " ".join(page.get_textpage().get_text_range() for page in pages)
        images = [x for page in pages for x in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])]
    assert ("panic" in text, "Tiles cost" in text, "252" in text) == (True, True, False)
    assert len(images) == 2
    with pdfium.PdfDocument(scheme.content) as pages:
        assert "252" in " ".join(page.get_textpage().get_text_range() for page in pages)
