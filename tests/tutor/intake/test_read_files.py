from io import BytesIO

import pytest

from tests.helpers import FILES
from tutor.intake.rosters import RosterRow, read_roster
from tutor.intake.tables import FILE_BYTES, UnreadableError, decode
from tutor.intake.work import WorkRow, read_work

NAMES = [
    "José Muñoz",
    "Zoë O'Neill",
    "Amara Okafor-Reyes",
    "Jürgen van der Berg",
    "Chloé Lefèvre",
    "Sam Null",
]
WORK = 'student,problem,solution\nInês,1,"3 × 4, then\n12 ÷ 2"\n'


def rows(read, data):
    return list(read(decode(BytesIO(data))).rows.values())


@pytest.mark.parametrize(
    "name",
    [
        "plain.csv",
        "excel-utf8.csv",
        "excel-windows.csv",
        "canvas-gradebook.csv",
        "classroom-grades.csv",
        "moodle-participants.csv",
        "oneroster-users.csv",
    ],
)
def test_a_saved_roster_gives_its_students_and_nobody_else(name):
    assert [row.name for row in rows(read_roster, (FILES / name).read_bytes())] == NAMES


def test_a_plain_list_of_names_needs_no_header():
    reading = read_roster('Sam Null\r\n\r\nMuñoz, José\r\n"Lefèvre, Chloé"\r\n')
    names = {number: row.name for number, row in reading.rows.items()}
    assert names == {1: "Sam Null", 3: "José Muñoz", 4: "Chloé Lefèvre"}


def test_a_row_of_totals_is_not_a_student():
    assert list(read_roster("Name,Mark\nAna Silva,7\nTotal,7").rows) == [2]
    assert list(read_work("Student,Problem,Solution\nAna Silva,1,34\nTotal,1,").rows) == [2]


def test_an_id_keeps_its_leading_zeros():
    first = rows(read_roster, (FILES / "plain.csv").read_bytes())[0]
    assert first == RosterRow("José Muñoz", "00123", "pupil00123@school.example")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('Name\n"Muñoz, José"', "José Muñoz"),
        ("Name\nMuñoz, José\n", "José Muñoz"),
        ('Name\n"Sam Null, Jr."', "Sam Null, Jr."),
        ("Name;;\nMuñoz, José;;\n```", "José Muñoz"),
        ("Students\nMuñoz, José", "José Muñoz"),
        ("Surname,Name\nMuñoz,José", "José Muñoz"),
        ("Surname,Name\nSam,Samuel", "Samuel Sam"),
        ("Student\nName,Email\nJosé Muñoz,j@school.example", "José Muñoz"),
    ],
)
def test_names_come_out_given_name_first(text, name):
    assert [row.name for row in rows(read_roster, text.encode())] == [name]


@pytest.mark.parametrize(
    "data",
    [
        *(WORK.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        *(WORK.replace("\n", ending).encode() for ending in ("\r\n", "\r")),
        *(WORK.replace(",", separator, 4).encode() for separator in (";", "\t", ", ")),
        WORK.replace("student,problem,solution", "STUDENT ,Problem, Solution").encode(),
        f"Homework 3, 9B\n\n{WORK},,\n\n".encode(),
    ],
)
def test_work_reads_the_same_however_it_was_saved(data):
    assert rows(read_work, data) == [WorkRow("Inês", "1", "3 × 4, then\n12 ÷ 2")]


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        ("Al,1,x = 2, y = 3", "more cells than the header"),
        ('Al,1,"x = 2', "quotation mark"),
        (",1,x = 2", "no student"),
        ("Al,,x = 2", "no problem"),
        pytest.param("Al,1," + "1" * 200_000, "the limit is 20,000", id="long"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_are_read(bad, reason):
    reading = read_work(f'student,problem,solution\n{bad}\nBo,1,"x = 6"\n')
    [trouble] = reading.troubles
    assert trouble.row == 2
    assert reason in trouble.reason
    assert reading.rows == {3: WorkRow("Bo", "1", "x = 6")}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        pytest.param(b"", "is empty", id="empty"),
        pytest.param(b"Al,001\nBo,002", "No header row", id="no header"),
        pytest.param(b"Al,Lee\nBo,Ng", "No header row", id="two columns of names"),
        pytest.param(b"Al, Bo, Cy", "No header row", id="names in a row"),
        pytest.param(b"Name,name\nAl,Bo", "Two columns are headed", id="repeated heading"),
        pytest.param(b"name\n" + b'"Al"x\n' * 21, "stray quotation", id="broken throughout"),
        pytest.param(b"name" + b"\n" * 2**21, "more rows than", id="endless empty rows"),
        pytest.param(b"name\n\n", "nothing under it", id="only a header"),
        pytest.param(b"name\n" + b"Al\n" * 5001, "limit of 5,000", id="too many rows"),
        pytest.param((FILES / "title-above.xlsx").read_bytes(), "save it as CSV", id="xlsx"),
    ],
)
def test_an_unusable_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        rows(read_roster, data)


def test_a_roster_at_the_limit_is_read():
    assert len(rows(read_roster, b"name\n" + b"Al\n" * 5000)) == 5000


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(UnreadableError, match="50 MB"):
        decode(BytesIO(b"a" * (FILE_BYTES + 1)))
