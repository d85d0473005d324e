"""The expected figures were counted from the table in known.py."""

import re

from tests.analytics.known import EXPANDED, ONE_TERM, charts_of, text_of
from tests.helpers import run_jobs
from tutor.marking.hand_in import WrittenSolution, hand_in

ONE_TERM_ONLY, NOT_REVERSED = "Multiplying only one term in a bracket", "Inequality not reversed"
JUDGED, RULE, LOGIC, SLIP = (
    "Found right or wrong",
    "Rule misused",
    "Faulty reasoning",
    "Calculation slip",
)
UNKNOWN, MISSING, LIKELY = (
    "Wrong answer, cause unknown",
    "Not handed in",
    f"{LOGIC}, of which likely",
)


def test_mistakes_are_ranked_by_the_students_who_made_them(dashboard, today, override):
    def ranking():
        return [(x["Mistake"], x["Students"], x["Out of"]) for x in dashboard.csv("", "mistakes")]

    assert ranking() == [
        (ONE_TERM_ONLY, "3", "5"),
        (NOT_REVERSED, "2", "5"),
        ("Taking a step that does not fit in problem 3", "1", "5"),
        ("Slipping in the working in problem 1", "1", "5"),
    ]
    top = dashboard.open("").find_class("lesson")[0]
    assert text_of(top.find_class("who")[0]) == "Bob Shaw, Cat Tull, Eve Vale"
    assert "3x - 6 = 12" in text_of(top.find_class("fixed")[0])

    override("Bob", "1", "right")
    override("Cat", "1", "right")
    override("Dev", "3", "misread", "Counts on in ones")
    assert ranking() == [
        (NOT_REVERSED, "2", "5"),
        ("Counts on in ones", "1", "5"),
        (ONE_TERM_ONLY, "1", "5"),
        ("Taking a step that does not fit in problem 3", "1", "5"),
    ]


def test_each_problem_has_its_success_rate(dashboard, today, override):
    assert dashboard.figures("problems/", "by-problem") == {
        "Problem 1": {"Right, %": 40, JUDGED: 5, "Right": 2, "Mistake found": 3},
        "Problem 2": {"Right, %": 50, JUDGED: 4, "Right": 2, "Mistake found": 2, "Left blank": 1},
        "Problem 3": {
            "Right, %": 50,
            JUDGED: 4,
            "Right": 2,
            "Mistake found": 1,
            UNKNOWN: 1,
            MISSING: 1,
        },
        "Problem 4": {"Not sure": 1, MISSING: 4},
    }
    override("Ann", "4", "right")
    after = dashboard.figures("problems/", "by-problem")["Problem 4"]
    assert after == {"Right, %": 100, JUDGED: 1, "Right": 1, MISSING: 4}


def test_a_problem_shows_its_wrong_answers_methods_and_last_right_lines(dashboard, today, override):
    def paths(problem):
        rows = dashboard.csv("problems/", "paths")
        return {(x["What"], x["Which"]): x["Solutions"] for x in rows if x["Problem"] == problem}

    assert paths("Problem 1") == {
        ("Answer", "14/3"): "2",
        ("Answer", "5"): "1",
        ("Method", "Expanding first"): "4",
        ("Method", "Dividing first"): "1",
        ("Last right line", "Straight from the question"): "3",
    }
    assert paths("Problem 2")["Last right line", "'-2x < 6"] == "2"
    override("Bob", "1", None, None, 2)
    assert paths("Problem 1")["Last right line", "3x = 14"] == "1"


def test_a_second_mistake_counts_and_a_carried_step_does_not(dashboard, today, override):
    by_problem = {
        "Problem 1": {JUDGED: 5, SLIP: 1, RULE: 3},
        "Problem 2": {JUDGED: 4, LOGIC: 2, "Left blank": 1},
        "Problem 3": {JUDGED: 4, LOGIC: 1, LIKELY: 1, UNKNOWN: 1, MISSING: 1},
        "Problem 4": {"Not sure": 1, MISSING: 4},
    }
    assert dashboard.figures("kinds/", "by-problem") == by_problem
    assert dashboard.figures("kinds/", "by-topic") == {
        "Equations": by_problem["Problem 1"],
        "Inequalities": by_problem["Problem 2"],
        "No topic": by_problem["Problem 3"] | {"Not sure": 1, MISSING: 5},
    }
    assert dashboard.figures("kinds/", "by-section") == {
        "A": {JUDGED: 9, SLIP: 1, RULE: 2, LOGIC: 2, LIKELY: 1, "Not sure": 1, MISSING: 2},
        "B": {JUDGED: 4, RULE: 1, LOGIC: 1, UNKNOWN: 1, "Left blank": 1, MISSING: 3},
    }
    students = dashboard.figures("kinds/", "by-student")
    assert students["Bob Shaw"] == {JUDGED: 3, RULE: 1, LOGIC: 2, LIKELY: 1, MISSING: 1}
    assert students["Cat Tull"] == {JUDGED: 3, SLIP: 1, RULE: 1, MISSING: 1}

    override("Bob", "3")
    override("Cat", "1", "misread")
    students = dashboard.figures("kinds/", "by-student")
    assert students["Bob Shaw"] == {JUDGED: 3, RULE: 1, LOGIC: 2, MISSING: 1}
    assert students["Cat Tull"] == {JUDGED: 3, SLIP: 1, "Misread": 1, MISSING: 1}


def test_students_who_share_a_misconception_are_grouped(dashboard, today, override):
    def groups():
        return [(x["Mistake"], x["Student"][:3]) for x in dashboard.csv("students/", "groups")]

    brackets = [(ONE_TERM_ONLY, name) for name in ("Bob", "Cat", "Eve")]
    assert groups() == [*brackets, (NOT_REVERSED, "Bob"), (NOT_REVERSED, "Dev")]
    override("Dev", "2", "right")
    assert groups() == brackets


def test_drafts_that_are_left_out_are_still_shown(dashboard, today, override):
    override("Bob", "1")
    found = dashboard.figures("kinds/", "by-problem", drafts="out")
    assert found["Problem 1"] == {JUDGED: 1, RULE: 1, "Drafts left out": 4}


def test_a_copied_out_correction_is_no_cure(dashboard, today, client):
    bob = today.submissions.get(student__name="Bob Shaw", text=ONE_TERM)
    paste = {"student": bob.student_id, "problem": bob.problem_id, "text": EXPANDED}
    page = client.post(f"/assignments/{today.pk}/paste/", paste).url
    run_jobs()

    def misused(**filters):
        return dashboard.figures("kinds/", "by-problem", **filters)["Problem 1"][RULE]

    assert (misused(), misused(attempt="latest")) == (3, 2)
    client.post(f"{page}count/")
    assert misused() == 2


def test_work_that_is_being_checked_is_in_no_rate(dashboard, today):
    ann = today.submissions.get(student__name="Ann Reed", problem__label="1")
    hand_in(today, [WrittenSolution(ann.student, ann.problem, "x = 1")])
    found = dashboard.figures("problems/", "by-problem")["Problem 1"]
    assert (found[JUDGED], found["Not checked yet"]) == (4, 1)


def test_a_type_has_one_colour_and_what_is_likely_is_hatched(dashboard, today):
    bars = [bar for chart in charts_of(dashboard.open("kinds/")).values() for bar in chart["data"]]
    logical = [bar for bar in bars if bar["name"].startswith(LOGIC)]
    assert len({bar["marker"]["color"] for bar in logical}) == 1
    hatched = {bar["name"] for bar in bars if bar["marker"]["pattern"]}
    assert hatched == {f"{LOGIC}, likely"}


def test_every_bar_and_cell_leads_to_that_many_solutions(dashboard, today):
    claims = set()
    for name in ("problems/", "kinds/"):
        page = dashboard.open(name, section="A")
        for chart in charts_of(page).values():
            for bar in chart["data"]:
                claims |= {x for x in zip(bar["customdata"], bar["x"], strict=True) if x[1]}
        for link in page.xpath("//table[@id='by-student-table']//td/a | //*[@class='facets']//a"):
            claims.add((link.get("href"), int(link.text.split()[0])))
    assert len(claims) > 30
    for url, count in claims:
        assert len(dashboard.listed(url)) == count, url


def test_the_projector_shows_the_working_then_the_fix_then_a_new_question(dashboard, today):
    url = dashboard.open("").find_class("projects")[0].get("href")
    first, fix, question, answer = (
        text_of(dashboard.open(f"{url}&stage={n}")) for n in (1, 2, 3, 4)
    )
    assert "3x - 2 = 12" in first
    assert "Wrong" not in first
    assert "3x - 6 = 12" in fix
    a, b, c = map(int, re.search(r"Solve (\d+)\(x - (\d+)\) = (\d+)", question).groups())
    assert (a, b, c) != (3, 2, 12)
    assert "Answer:" not in question
    assert f"Answer: x = {c // a + b} " in answer
    assert f"{a}(x - {b}) = {c}" in text_of(dashboard.open("starter/"))
