"""Files in the shapes that real systems export, with all that those put in beside the work."""

import pytest

from tests.tutor.intake.making import pieces, reading, sample

SOLVED = "3x - 6 = 12\n3x = 18\nx = 6"


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("page-number.pdf", [("", "3x − 6 = 12\n3x = 18\nx = 6")]),
        ("typeset-letters.pdf", [("", "x^{2} + 3x = 10\n(x + 5)(x − 2) = 0\nx = −5 or x = 2")]),
        ("crossed-out.docx", [("", "3x = 18\nx = 6")]),
        ("numbered-by-style.docx", [("1", "3x = 18\nx = 6"), ("2", "2y = 8\ny = 4")]),
        ("forms-download.csv.zip", [("", "3x=18\nx=6")]),
        ("canvas-new-quizzes.csv", [("", "3x - 6 = 12\nx = 6")]),
        (
            "canvas-text-entries.zip",
            [("", SOLVED), ("1", "3x = 18\nx = 6"), ("2", "2x = 4\nx = 2"), ("", SOLVED)],
        ),
        (
            "canvas-zip-in-zip.zip",
            [
                ("1", "2x = 8\nx = 4"),
                ("2", "y = 3\nz = 1"),
                ("1", "2x = 8\nx = 4"),
                ("2", "y = 3\nz=1"),
            ],
        ),
        (
            "moodle-quiz.csv",
            [
                ("1", "-2x < 6\n\nx > -3"),
                ("2", "-5"),
                ("3", "= 2x + 6 + 4\n= 2x + 10"),
                ("1", "x2 - 9 = 0\n\nx2 = 9"),
                ("3", "x = 6"),
            ],
        ),
    ],
)
def test_only_the_students_work_is_read(name, found):
    assert [(label, text) for _, label, text in pieces(sample(name))] == found


def test_canvas_equations_are_read_and_its_damage_is_warned_of():
    work = reading(sample("canvas-quiz-equations.csv")).work()
    assert (work.pieces[0].text.split(), work.pieces[0].powers_lost) == (
        ["3x-6=12", "3x=18", "x=6"],
        True,
    )
    assert ["flattens" in x.reason or "cuts" in x.reason for x in work.troubles] == [True, True]


@pytest.mark.parametrize(
    ("name", "where"),
    [
        ("canvas-text-entries.zip", "doed_73_link.html"),
        ("moodle-quiz.csv", "Row 3, Li Bo, Response 2"),
    ],
)
def test_work_that_is_somewhere_else_is_pointed_out(name, where):
    assert [x.where for x in reading(sample(name)).work().troubles if x.is_left_out] == [where]


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("gradescope-roster.csv", [("Ida Frost", "0042"), ("Omar Reed", "0043")]),
        ("webwork-roster.lst", [("Ida Frost", "0042")]),
        ("oneroster-1.2-users.csv", [("Pat Staff", "T1")]),
        (
            "names-with-a-gap.csv",
            [(x, None) for x in ("Ana Garcia", "Sam Lee", "Zoë O'Neill", "Al Ng")],
        ),
    ],
)
def test_rosters(name, found):
    roster = reading(sample(name)).roster()
    assert [(each.name, each.student_id) for each in roster.people.values()] == found
    assert bool(roster.of_unknown_role) == name.startswith("oneroster")


def test_a_webwork_list_needs_no_comment():
    _, _, rows = sample("webwork-roster.lst")["webwork-roster.lst"].partition(b"\n")
    assert [x.email for x in reading({"a.lst": rows}).roster().people.values()] == [
        "ida@example.org"
    ]
