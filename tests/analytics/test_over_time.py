from datetime import date

import pytest

from tests.analytics.known import (
    BRACKET,
    DIVIDED,
    FLIPPED,
    INEQUALITY,
    NOT_FLIPPED,
    ONE_TERM,
    TODAY,
    charts_of,
    enrol,
    set_work,
    text_of,
)
from tests.helpers import run_jobs
from tutor.classes.models import Student

AGAIN = ("Solve 3(x - 2) = 12 for x", "x = 6", "equations")


@pytest.fixture
def term(dashboard, today, school_class):
    """Entered in another order than they were taught."""
    second = {BRACKET: [DIVIDED] * 5, AGAIN: [DIVIDED] * 5}
    set_work(school_class, "Second", 13, second)
    first = {BRACKET: [ONE_TERM] * 4 + [DIVIDED], INEQUALITY: [FLIPPED] * 4 + [NOT_FLIPPED]}
    set_work(school_class, "First", 6, first)
    run_jobs()


def courses(dashboard, **filters):
    found = {}
    for row in dashboard.csv("trends/", "misconceptions", **filters):
        seen = found.setdefault((row["Misconception"].split()[0], row["Its course"]), [])
        seen.append(f"{row['Students']}/{row['Out of']}")
    return found


def test_the_trend_follows_the_lessons_dates(dashboard, term, override):
    def line():
        drawn = charts_of(dashboard.open("trends/"))["success"]["data"][0]
        return list(zip(drawn["x"], drawn["y"], strict=True))

    assert line() == [("2026-10-06", 50), ("2026-10-13", 100), ("2026-10-20", 46)]
    types = {x["name"]: x["y"] for x in charts_of(dashboard.open("trends/"))["types"]["data"]}
    assert types["Rule misused"] == [40, 0, 23.1]
    override("Bob", "1", "right")
    assert line()[-1] == ("2026-10-20", 54)


@pytest.mark.parametrize("filters", [{"since": "2026-10-07"}, {"section": "B"}])
def test_too_few_points_make_a_table_and_no_trend(dashboard, term, filters):
    page = dashboard.open("trends/", **filters)
    assert not charts_of(page)
    assert "too soon for a trend" in text_of(page)
    assert dashboard.csv("trends/", "success", **filters)


def test_a_misconception_has_gone_only_if_it_could_have_shown(dashboard, term, override):
    assert courses(dashboard) == {
        ("Multiplying", "Came back"): ["4/5", "0/5", "3/5"],
        ("Inequality", "Still there"): ["1/5", "2/4"],
    }
    assert courses(dashboard, until="2026-10-13") == {
        ("Inequality", "Not tested since"): ["1/5"],
        ("Multiplying", "Not seen since"): ["4/5", "0/5"],
    }
    override("Bob", "2", "right")
    override("Dev", "2", "right")
    assert courses(dashboard)["Inequality", "Not seen since"] == ["1/5", "0/4"]


def test_a_students_page_tells_habits_from_slips_and_names_nobody_else(dashboard, term, override):
    def sections():
        page = dashboard.open("student/", student=Student.objects.get(name="Bob Shaw").pk)
        assert not any(name in text_of(page) for name in ("Ann", "Cat", "Dev", "Eve "))
        recurring, slips = page.xpath("//section[h2]")
        return list(map(text_of, recurring.iter("h3"))), list(map(text_of, slips.iter("a")))

    slips = ["Inequality not reversed", "Taking a step that does not fit in problem 3 of Today"]
    assert sections() == (["Multiplying only one term in a bracket"], slips)
    override("Bob", "1", "right")
    assert sections() == ([], [*slips, "Multiplying only one term in a bracket"])


def test_two_classes_are_compared_on_what_both_did(dashboard, term, today, teacher, override):
    enrol(other := teacher.classes.create(name="9C"))
    work = dict.fromkeys(TODAY, [None] * 5) | {BRACKET: [DIVIDED] * 4 + [ONE_TERM]}
    set_work(other, "", 21, work, paper=today.paper)
    run_jobs()
    theirs = {"9C: right, %": 80, "9C: right": 4, "9C: out of": 5}
    assert dashboard.figures("compare/", "papers") == {
        "Today": {"9B: right, %": 46, "9B: right": 6, "9B: out of": 13} | theirs
    }
    override("Bob", "1", "right")
    assert dashboard.figures("compare/", "topics") == {
        "Equations": {"9B: right, %": 70, "9B: right": 14, "9B: out of": 20} | theirs
    }
    bars = charts_of(dashboard.open("compare/"))["papers"]["data"]
    assert len(dashboard.listed(bars[1]["customdata"][0])) == 5


def test_nothing_is_missing_from_before_a_student_joined(dashboard, term, school_class):
    school_class.enrolments.update(joined_on=date(2026, 10, 8))
    late = Student.objects.create(name="Fay Wren")
    school_class.enrolments.create(student=late, joined_on=date(2026, 10, 19))
    everyone = dashboard.figures("students/", "students", assignment="all")
    assert everyone["Fay Wren"] == {"Not handed in": 4}
