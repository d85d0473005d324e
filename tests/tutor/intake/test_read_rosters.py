import pytest

from tests.tutor.intake.making import reading, sample, workbook
from tutor.intake.formats.people import Person
from tutor.intake.troubles import UnreadableError

NAMES = [
    "José Muñoz", "Zoë O'Neill", "Amara Okafor-Reyes", "Jürgen van der Berg", "Chloé Lefèvre",
    "Sam Null",
]  # fmt: skip


def people(content):
    return list(reading(content).roster().people.values())


@pytest.mark.parametrize(
    "name",
    [
        "plain.csv", "excel-utf8.csv", "excel-windows.csv", "title-above.xlsx", "names-only.csv",
        "canvas-gradebook.csv", "classroom-grades.csv", "moodle-participants.csv",
        "oneroster-users.csv", "blackboard.xls",
    ],
)  # fmt: skip
def test_a_saved_roster_gives_its_students_and_nobody_else(name):
    assert [person.name for person in people(sample(name))] == NAMES


def test_canvas_has_two_ids_and_both_are_kept():
    first = people(sample("canvas-gradebook.csv"))[0]
    assert first == Person("José Muñoz", "00123", None, "Period 2", canvas_id="70")


def test_a_plain_list_of_names_needs_no_header():
    roster = reading('Sam Null\r\n\r\nMuñoz, José\r\n"Lefèvre, Chloé"\r\n').roster()
    names = {where: person.name for where, person in roster.people.items()}
    assert names == {"Row 1": "Sam Null", "Row 3": "José Muñoz", "Row 4": "Chloé Lefèvre"}


def test_a_title_above_a_plain_list_is_left_out_with_a_word():
    roster = reading("9B Maths\nAutumn term\n\n" + "\n".join(NAMES)).roster()
    assert [person.name for person in roster.people.values()] == NAMES
    assert [trouble.where for trouble in roster.troubles] == ["Row 1", "Row 2"]


def test_columns_with_no_header_are_told_by_what_is_in_them():
    assert people("00123\tAl Ng\tal@school.example\t7") == [
        Person("Al Ng", "00123", "al@school.example")
    ]


@pytest.mark.parametrize(
    "text",
    [
        'Name\n"Muñoz, José"',
        "Muñoz, José\n",
        "1. José Muñoz\n",
        "Name;;\nMuñoz, José;;\n```",
        "Students\nMuñoz, José",
        "Surname,Name\nMuñoz,José",
        "Vorname;Name\nJosé;Muñoz",
        "Prénom,Nom de famille,Adresse de courriel\nJosé,Muñoz,j@school.example",
        "Student's first name,Student's last name\nJosé,Muñoz",
        "Name,Mark\nJosé Muñoz,7\nTotal,7",
        "sep=;\nName (last, first);Class\nMuñoz, José;9B",
        "Student\nName,Email\nJosé Muñoz,j@school.example",
    ],
)
def test_names_come_out_given_name_first(text):
    assert [person.name for person in people(text)] == ["José Muñoz"]


def test_a_suffix_is_no_given_name():
    assert people('Name\n"Sam Null, Jr."') == [Person("Sam Null, Jr.")]


def test_a_workbook_is_read_as_it_is_shown():
    book = workbook(
        {"B2": "00000"}, Notes=[["Autumn term"]], List=[["Name", "ID"], ["Al", 123], ["Bo", 7.0]]
    )
    assert people({"list.xlsx": book}) == [Person("Al", "00123"), Person("Bo", "7")]


def test_an_id_that_a_spreadsheet_rounded_is_pointed_out():
    [trouble] = reading("Name,ID\nAl,1.23457E+11\nBo,7").roster().troubles
    assert (trouble.where, "rounded" in trouble.reason) == ("Row 2", True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(b"", "is empty", id="empty"),
        pytest.param(b"Al,Lee\nBo,Ng", "No header row", id="two columns of names"),
        pytest.param(b"Al, Bo, Cy", "No header row", id="names in a row"),
        pytest.param(b"Name,name\nAl,Bo", "Two columns are both", id="repeated heading"),
        pytest.param(b"name\n" + b'"Al"x\n' * 21, "stray quotation", id="broken throughout"),
        pytest.param(b"name" + b"\n" * 2**21, "more rows than", id="endless empty rows"),
        pytest.param(b"name\n\n", "nothing under it", id="only a header"),
        pytest.param(b"name\n" + b"Al\n" * 5001, "limit of 5,000", id="too many rows"),
        pytest.param({"a.xls": b"\xd0\xcf\x11\xe0\0\0\0\1" * 9}, "as .xlsx", id="old Excel"),
        pytest.param({"a.xlsx": b"Name\nAl"}, "damaged", id="not a workbook"),
        pytest.param({"a.pdf": b"Name\nAl"}, "A roster is one file", id="another kind"),
    ],
)
def test_an_unusable_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(UnreadableError, match=cause):
        people(content)


def test_a_roster_at_the_limit_is_read():
    assert len(people(b"name\n" + b"Al\n" * 5000)) == 5000
