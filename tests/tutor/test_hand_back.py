import csv
import io
import re
import zipfile

import pypdfium2
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from lxml import html
from openpyxl import load_workbook

from correction import ErrorType
from correction.rules.catalogue import HINTS as NAMED_HINTS
from tests.helpers import FILES, run_jobs
from tests.tutor.review.deciding import send
from tutor.assignments.models import Paper, Problem
from tutor.classes.models import Student
from tutor.marking.models import Decision

WORKSHEET = (FILES / "moodle-worksheet.csv").read_bytes()


@pytest.fixture
def get(client, assignment):
    def get(kind, level="hint", layout="pages", **more):
        fields = {"as": kind, "level": level, "layout": layout, **more}
        return client.post(reverse("hand-back", args=[assignment.pk]), fields).getvalue()

    return get


@pytest.fixture(autouse=True)
def marked(client, submit):
    """José's work is reviewed, Zoë's is half reviewed, and Amara handed nothing in."""
    Problem.objects.update(marks=3)
    reviewed = submit("3x - 2 = 12\n3x = 14\nx = 14/3"), submit("x = 6", "Zoë")
    submit("", problem="2")
    submit("-2x < 6\nx < -3", "Zoë", "2")
    run_jobs()
    send(client, reviewed[0], marks="1.5", comment="=See <b>me</b>")
    send(client, reviewed[1])


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def pages(content):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(content)]


def sheets(content):
    return [
        " ".join(each.text_content().split())
        for each in html.fromstring(content.decode()).find_class("feedback")
    ]


def test_the_three_levels_each_tell_more(get):
    point, hint, mended = (sheets(get("print", level))[0] for level in ("point", "hint", "mended"))
    assert all("Look again at the marked step" in each for each in (point, hint, mended))
    assert ["Has every term" in each for each in (point, hint)] == [False, True]
    assert [
        bool(re.search(r"\b(6|18)\b", each.partition("Problem 1")[2]))
        for each in (point, hint, mended)
    ] == [False, False, True]
    assert "Your teacher says: =See <b>me</b>" in point


def test_a_hint_states_no_value():
    assert [
        hint
        for hint in (*(kind.hint for kind in ErrorType), *NAMED_HINTS.values())
        if re.search(r"= ?-?\d+\W*$", hint)
    ] == []


@pytest.mark.parametrize("kind", ["print", "marks.csv", "feedback.pdf"])
def test_a_draft_goes_out_only_when_the_teacher_says_so(get, kind):
    def zoes(**more):
        content = get(kind, **more)
        read = {
            "print": sheets,
            "feedback.pdf": pages,
            "marks.csv": lambda c: list(map(str, rows(c))),
        }
        return read[kind](content)[-1]

    assert ("Not marked yet" in zoes(), "Hint" in zoes()) == (True, False)
    assert ("Not marked yet" in zoes(with_drafts="on"), "Hint" in zoes(with_drafts="on")) == (
        False,
        True,
    )


def test_a_total_is_given_only_when_it_is_whole(get):
    found = [
        (row["Email"], row["Problem 1 (/3)"], row["Problem 2 (/3)"], row["Total"])
        for row in rows(get("marks.csv"))
    ]
    assert found == [
        ("pupil3@school.example", "", "", ""),
        ("pupil1@school.example", "1.5", "0", "1.5"),
        ("pupil2@school.example", "3", "", ""),
    ]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)"])
def test_a_cell_that_looks_like_a_formula_stays_text(get, name):
    Student.objects.filter(school_id="001").update(name=name, folded_name="", canvas_id="70")
    assert rows(get("marks.csv"))[0]["Name"] == rows(get("canvas.csv"))[1]["Student"] == f"'{name}"
    cell, school_id, _, mark, *_ = load_workbook(io.BytesIO(get("marks.xlsx"))).active[2]
    assert (cell.value, cell.data_type, school_id.value, mark.value) == (name, "s", "001", 1.5)


def test_canvas_gets_its_own_columns_and_ids(get):
    Student.objects.filter(school_id="001").update(canvas_id="70")
    Paper.objects.update(title="Final Score (2)")
    assert get("canvas.csv").decode().splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Final-Score [2]",
        "Points Possible,,,,,6",
        "José Muñoz,70,001,,,1.5",
    ]


def test_moodles_worksheet_is_filled_in_and_otherwise_unchanged(get):
    Student.objects.filter(school_id="001").update(email="pupil00123@school.example")
    first, *rest = rows(get("moodle.csv", worksheet=SimpleUploadedFile("w.csv", WORKSHEET)))
    original, *others = rows(WORKSHEET)
    assert "=See &lt;b&gt;me&lt;/b&gt;" in first["Feedback comments"]
    assert (first | {"Feedback comments": ""}, rest) == (original | {"Grade": "2.50"}, others)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(WORKSHEET, "certainly for José Muñoz"), (b"Name\nAl", "not a grading worksheet")],
)
def test_a_worksheet_that_does_not_fit_is_explained(get, content, cause):
    assert cause in get("moodle.csv", worksheet=SimpleUploadedFile("w.csv", content)).decode()


def test_pdfs_come_as_pages_as_slips_or_as_a_file_each(get):
    assert [page.split()[0] for page in pages(get("feedback.pdf"))] == ["José", "Zoë"]
    [slips] = pages(get("feedback.pdf", layout="slips"))
    assert "1.5 out of 6" in slips
    Student.objects.update(name="../Sam Lee")
    archive = zipfile.ZipFile(io.BytesIO(get("feedback.zip")))
    first, second = archive.namelist()
    assert (first, second.startswith("sam-lee-"), len(pages(archive.read(second)))) == (
        "sam-lee.pdf",
        True,
        1,
    )


def test_canvas_is_not_given_a_file_with_nobody_in_it(get, client, assignment):
    assert "no Canvas ID for any" in get("canvas.csv").decode()
    Student.objects.filter(school_id="001").update(canvas_id="70")
    assert "no Canvas ID for Zoë" in get("canvas.csv", with_drafts="on").decode()
    assert len(rows(get("canvas.csv", with_drafts="on", skips_unknown="on"))) == 2
    Decision.objects.all().delete()
    assert "No student has a total yet" in get("canvas.csv").decode()


def test_a_character_that_xml_forbids_leaves_a_sign_in_the_workbook(get):
    Decision.objects.update(comment="a\ufffeb\x07c")
    *_, feedback = load_workbook(io.BytesIO(get("marks.xlsx"))).active[3]
    assert "a\ufffdb\ufffdc" in feedback.value


def test_the_grid_shows_marks_and_totals_and_brackets_those_not_reviewed(client, assignment):
    grid = html.fromstring(client.get(assignment.get_absolute_url()).text)
    scores = [[x.text or "" for x in row.find_class("score")] for row in grid.xpath("//tbody/tr")]
    assert scores == [["", "", ""], ["1.5", "0", "1.5"], ["3", "(1)", "(4)"]]


def test_two_students_of_one_name_are_told_apart(get, client, assignment):
    Student.objects.update(name="Sam Lee")
    Student.objects.exclude(school_id="003").update(school_id="", email="")
    names = ["Sam Lee (003)", "Sam Lee (1)", "Sam Lee (2)"]
    for page in (assignment.get_absolute_url(), assignment.school_class.get_absolute_url()):
        assert all(name in client.get(page).text for name in names)
    assert [page.splitlines()[0] for page in pages(get("feedback.pdf"))] == names[1:]
