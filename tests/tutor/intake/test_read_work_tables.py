from datetime import date, time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.correction.helpers import seeded
from tests.tutor.intake.making import pieces, reading, sample, table, workbook
from tutor.intake.troubles import UnreadableError

FIRST = [
    "3x - 6 = 12\n3x = 18\nx = 6",
    "3x - 2 = 12\n3x = 14\nx = 14/3",
    "x - 2 = 12 ÷ 3\nx = 4 + 2 = 6",
]
SECOND = ["-2x < 6\nx > -3", "-2x < 6\nx < -3"]
WORK = 'student,problem,solution\nInês,1,"3 × 4, then\n12 ÷ 2"\n'


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("one-row-each.csv", FIRST + SECOND),
        ("google-forms.csv", FIRST + SECOND),
        ("microsoft-forms.xlsx", FIRST + SECOND),
        ("moodle-quiz-responses.csv", FIRST + SECOND),
        ("canvas-quiz-analysis.csv", FIRST + SECOND),
        ("moodle-worksheet.csv", FIRST),
        ("canvas-submissions.zip", FIRST),
        ("moodle-submissions.zip", FIRST),
    ],
)
def test_each_systems_export_gives_its_solutions_and_nothing_else(name, expected):
    assert sorted(text for _, _, text in pieces(sample(name)) if text) == sorted(expected)


@pytest.mark.parametrize("name", ["google-forms.csv", "microsoft-forms.xlsx"])
def test_headings_give_the_questions(name):
    questions = reading(sample(name)).work().questions
    assert [each.wording for each in questions] == ["Solve 3(x - 2) = 12", "Solve -2x + 1 < 7"]


def test_the_number_of_a_response_or_a_participant_is_no_student_id():
    for name in ("microsoft-forms.xlsx", "moodle-worksheet.csv"):
        assert reading(sample(name)).work().pieces[0].author.student_id is None


def test_moodle_can_give_the_question_and_its_key():
    header = ["Surname", "First name", "State", "Question 1", "Response 1", "Right answer 1"]
    content = table(
        header, ["Ng", "Al", "Finished", "Solve 2x = 6", "x = 4", "3"], ["Overall average"]
    )
    [question] = reading(content).work().questions
    assert (question.label, question.wording, question.key) == ("1", "Solve 2x = 6", "3")


def test_a_german_worksheet_is_read():
    content = table(
        ["ID", "Vollständiger Name", "Texteingabe online"],
        ["Teilnehmer/in5", "Al Ng", "<p>x &lt; 3</p>"],
    )
    assert pieces(content) == [("Al Ng", "", "x < 3")]


def test_an_anonymous_form_is_read_by_the_name_that_it_asks_for():
    header = [
        "ID",
        "Start time",
        "Completion time",
        "Email",
        "Name",
        "What is your name?",
        "2. Solve 2x = 6",
    ]
    assert pieces(table(header, [1, "", "", "anonymous", "", "Al Ng", "x = 3"])) == [
        ("Al Ng", "2", "x = 3")
    ]


@pytest.mark.parametrize(
    "data",
    [
        *(WORK.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        WORK.replace(",", ", ", 4).encode(),
        WORK.replace("\n", "\r").encode(),
        {"work.txt": WORK},
    ],
)
def test_work_reads_the_same_in_any_encoding(data):
    assert pieces(data) == [("Inês", "1", "3 × 4, then\n12 ÷ 2")]


@seeded(100)
@given(
    texts=st.lists(
        st.text('x1 =,;|"\t\n×', max_size=12).map(lambda t: f"x{t}2"), min_size=2, max_size=2
    ),
    delimiter=st.sampled_from(",;\t|"),
    ending=st.sampled_from(["\n", "\r\n"]),
    case=st.sampled_from([str, str.upper, str.lower]),
    above=st.sampled_from([[], [["Homework 3, 9B"], []], [["Class", "9B"], ["", ""]]]),
    is_wide=st.booleans(),
)
def test_work_reads_the_same_however_it_was_saved(texts, delimiter, ending, case, above, is_wide):
    header, *rows = (
        [["Timestamp", "Your name", "Q1", "Q2"], ["", "Inês", *texts]]
        if is_wide
        else [["Student", "Problem", "Solution"], ["Inês", 1, texts[0]], [], ["Inês", 2, texts[1]]]
    )
    content = table(
        *above, map(case, header), *rows, [], delimiter=delimiter, lineterminator=ending
    )
    assert pieces(content.encode("utf-8-sig")) == [("Inês", "1", texts[0]), ("Inês", "2", texts[1])]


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
    work = reading(f'student,problem,solution\n{bad}\nBo,1,"x = 6"\n').work()
    [trouble], [piece] = work.troubles, work.pieces
    assert (trouble.where, piece.where, piece.text) == ("Row 2", "Row 3", "x = 6")
    assert reason in trouble.reason


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (sample("plain.csv"), "holds the solutions"),
        (sample("canvas-gradebook.csv"), "holds the solutions"),
        ("Al,1,x = 2", "holds the students"),
        ("Student,Part,Solution\nAl,1,x = 2", "others seem to hold solutions"),
    ],
)
def test_a_table_that_is_not_clearly_work_is_refused(content, cause):
    with pytest.raises(UnreadableError, match=cause):
        pieces(content)


@pytest.mark.parametrize(
    "cell",
    ["14-Mar", "Mar-14", "04. Mrz", "03/04/2026", "3/4/26", "2026-03-04", "02:03:00", "#NAME?"],
)
def test_a_cell_that_a_spreadsheet_spoiled_is_noticed(cell):
    assert reading(table(["Name", "Q1"], ["Al", cell])).work().pieces[0].is_spoiled


@pytest.mark.parametrize(
    "cell", ["14/3", "2:3", "3.5", "8-3-2", "x = 3/4", "14 March", "12:45", "2-x"]
)
def test_an_ordinary_answer_is_not_taken_for_a_date(cell):
    assert not reading(table(["Name", "Q1"], ["Al", cell])).work().pieces[0].is_spoiled


def test_a_workbooks_dates_are_noticed_and_its_numbers_are_as_shown():
    rows = [["Name", 1, 2, 3, 4, 5], ["Al", date(2026, 3, 14), time(2, 3), 0.35, 14 / 3, 0.1 + 0.2]]
    work = reading({"w.xlsx": workbook({"D2": "0%", "E2": "# ?/?"}, UploadedWork=rows)}).work()
    assert [each.is_spoiled or each.text for each in work.pieces] == [
        True,
        True,
        "35%",
        "14/3",
        "0.3",
    ]


@pytest.mark.parametrize(
    ("times", "order"),
    [
        (("10/5/2026 9:30:00", "10/5/2026 9:12:44"), "ba"),
        (("2026/10/05 1:00:00 PM GMT+1", "2026/10/05 9:00:00 AM GMT+1"), "ba"),
        (("2026-11-02 09:00", "2026-10-05 09:00"), "ba"),
        (("14.10.2026 09:00", "13.10.2026 09:00"), "ba"),
        (("10/5/2026", "11/4/2026"), "ab"),
    ],
)
def test_a_students_attempts_are_put_in_order(times, order):
    content = table(["Timestamp", "Name", "Q1"], [times[0], "Al", "a"], [times[1], "Al", "b"])
    assert "".join(text for _, _, text in pieces(content)) == order
