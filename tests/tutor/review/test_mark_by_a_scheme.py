"""Points on the desk, in the grid, on the sheets and on the dashboard."""

import csv
import io
from dataclasses import replace

import pytest
from django.core.management import call_command
from django.urls import reverse
from lxml import html

import correction
from tests.helpers import run_jobs, store
from tests.tutor.review.deciding import edit_problem, form_on, fresh, given, queue, send, ticks
from tutor.assignments.models import Problem
from tutor.exports.feedback import Level, feedback_for
from tutor.marking.evidence import evidence_for
from tutor.marking.markbook import markbook_for
from tutor.marking.marks import mark_for
from tutor.marking.models import Decision, Job, Referral, Result
from tutor.marking.planning import enqueue
from tutor.review.deciding import decide
from tutor.review.models import Reversal

SCHEME = ["M1 3x - 6 = 12", "M1 3x = 18", "A1 x = 6"]
RIGHT, SLIP = "3x - 6 = 12\n3x = 18\nx = 6", "3x - 6 = 12\n3x = 18\nx = 5"


@pytest.fixture(autouse=True)
def scheme(assignment):
    Problem.objects.filter(label="1").update(marks=3, mark_points=SCHEME)


@pytest.fixture
def marked(submit):
    found = submit(SLIP), submit(RIGHT, "Zoë")
    run_jobs()
    return list(map(fresh, found))


@pytest.fixture
def awarded(submit):
    """A slip, with these in place of the engine's own awards."""

    def awarded(*marks, student="José", text=SLIP):
        submission = submit(text, student)
        store(submission, replace(evidence_for(submission).result(), awarded=marks))
        return fresh(submission)

    return awarded


def earned(submission):
    return [point.earned for point in mark_for(fresh(submission)).points]


def told(assignment, level):
    sheets = feedback_for(assignment, level, with_drafts=True)
    return next(each for each in sheets if each.student.name.startswith("José"))


def rescheme(client, assignment, *lines):
    edit_problem(client, assignment, "1", mark_points="\n".join(lines), marks="")


def test_each_point_shows_the_line_that_earned_it(client, marked):
    page = html.fromstring(client.get(marked[0].get_absolute_url()).text)
    lines = [" ".join(x.text_content().split()) for x in page.find_class("earned-by")]
    assert (earned(marked[0]), lines) == (
        [1, 1, 0],
        ["By step 1: 3x - 6 = 12", "By step 2: 3x = 18"],
    )


def test_points_for_wrong_work_are_not_approved_unread(marked, press):
    press("approve-proved")
    assert [hasattr(fresh(each), "decision") for each in marked] == [False, True]


def test_an_undecided_point_holds_back_the_mark_until_it_is_decided(client, assignment, awarded):
    work = awarded(1, None, 0)
    assert (mark_for(work), told(assignment, Level.HINT).total) == (None, None)
    assert "Decide point 2" in send(client, work).text
    send(client, work, **ticks(1, 0, 0))
    assert told(assignment, Level.HINT).total.value == 1


def test_a_decision_that_leaves_a_point_open_stays_in_the_queue(assignment, awarded, teacher):
    decide([work := awarded(1, None, 0)], teacher)
    assert (mark_for(fresh(work)), queue(assignment)) == (None, [[work]])


def test_a_group_splits_where_its_points_differ(assignment, awarded):
    awarded(1, 1, 0), awarded(1, 0, 0, student="Zoë"), awarded(1, 1, 0, student="Amara")
    assert sorted(map(len, queue(assignment))) == [1, 2]


def test_a_point_can_be_earned_in_part_or_in_place_of_another(client, awarded):
    lines = ["B2 for x = 6, or B1 for 3x = 18", "SC1 for x = 5", "B1 checks"]
    Problem.objects.update(mark_points=lines)
    work = awarded(1, 0, 0)
    send(client, work, **ticks(1, 1, 1))
    assert (earned(work), given(work)[0]) == ([1, 1, 1], "2")


@pytest.mark.parametrize(("which", "change"), [(0, {"first_wrong": 0}), (1, {"finding": "units"})])
def test_awards_go_when_what_they_rested_on_is_overruled(client, marked, which, change):
    work = marked[which]
    page = html.fromstring(send(client, work, **change).text)
    assert "no longer hold" in page.text_content()
    assert not page.xpath("//*[@class='point']//*[@checked] | //*[@class='earned-by']")
    again = dict(page.get_element_by_id("decision").form_values())
    client.post(work.get_absolute_url(), again | ticks(1, 1, 0))
    assert (earned(work), fresh(work).decision.is_override) == ([1, 1, 0], True)


def test_work_that_is_called_right_earns_every_point(client, marked):
    send(client, marked[0], right="")
    assert earned(marked[0]) == [1, 1, 1]


def test_a_sheet_words_its_points_only_with_the_mended_solution(client, assignment, marked):
    hinted = told(assignment, Level.HINT).text
    assert ("M1 earned, M1 earned, A1 lost" in hinted, "x = 6" in hinted) == (True, False)
    assert "Lost: A1 x = 6" in told(assignment, Level.MENDED).text
    send(client, marked[0], marks="1")
    assert "Lost" not in told(assignment, Level.MENDED).text


def test_the_dashboard_counts_what_stands(client, school_class, marked, awarded):
    awarded(1, None, 0, student="Amara", text="3x - 6 = 12\nx = 7")
    send(client, marked[0], **ticks(0, 1, 0))
    url = reverse("dashboard-problems", args=[school_class.pk])
    table = client.get(url, {"csv": "points"}).getvalue().decode("utf-8-sig")
    rows = [(x["Earned"], x["Lost"], x["Undecided"]) for x in csv.DictReader(io.StringIO(table))]
    assert rows == [("2", "1", "0"), ("2", "0", "1"), ("1", "2", "0")]
    [link] = html.fromstring(client.get(url).text).xpath("//a[.='1 lost it']/@href")
    assert [x in client.get(link).text for x in ("José", "Zoë")] == [True, False]


def test_a_new_scheme_marks_the_drafts_again_and_leaves_decisions(
    client, assignment, marked, submit
):
    draft = submit("3x = 18\nx = 5", "Amara")
    run_jobs()
    send(client, marked[0], **ticks(0, 1, 0))
    send(client, marked[1])
    decisions = list(Decision.objects.values())
    rescheme(client, assignment, "M2 3x = 18", "A1 x = 6")
    assert mark_for(fresh(draft)) is None
    run_jobs()
    assert (earned(draft), earned(marked[0])) == ([2, 0], [0, 1, 0])
    assert (list(Decision.objects.values()), queue(assignment)) == (decisions, [[draft]])
    assert enqueue(assignment.paper) == 0


def test_a_new_total_brings_marks_back_with_the_ticks_that_still_apply(client, assignment, marked):
    send(client, marked[0], **ticks(0, 1, 0))
    rescheme(client, assignment, *SCHEME[:2], "A2 x = 6")
    run_jobs()
    assert markbook_for(assignment).outdated == 1
    boxes = form_on(client, marked[0].get_absolute_url())[1]
    assert ticks("0", "1", "0").items() <= boxes.items()
    send(client, marked[0])
    assert (markbook_for(assignment).outdated, earned(marked[0])) == (0, [0, 1, 0])


def test_a_first_scheme_with_a_new_total_brings_approved_work_back(client, assignment, submit):
    Problem.objects.update(marks=None, mark_points=[])
    work = submit(SLIP)
    run_jobs()
    send(client, work)
    edit_problem(client, assignment, "1", marks="2")
    assert markbook_for(assignment).outdated == 0
    rescheme(client, assignment, *SCHEME)
    run_jobs()
    assert queue(assignment) == [[work]]
    send(client, work)
    assert (queue(assignment), earned(work)) == ([], [1, 1, 0])


def test_a_new_scheme_keeps_what_a_model_said(client, assignment, submit):
    work = submit("I drew a graph.")
    result = replace(evidence_for(work).result(), is_open=True)
    store(work, result)
    opinion = replace(result, status=correction.Status.FLAGGED, awarded=(1, 0, 0))
    Referral.objects.update(**Referral.columns_of(evidence_for(work).to_store(opinion)))
    assert earned(work) == [1, 0, 0]
    rescheme(client, assignment, "B1 axes", "B1 line", "B1 x = 6")
    store(work, result)
    assert (Job.objects.count(), fresh(work).output["status"]) == (0, "flagged")
    assert mark_for(fresh(work)) is None


@pytest.mark.parametrize(
    ("ticked", "mark", "told"),
    [(None, 2, []), ([1], 1, ["Marks: M1 lost, M1 earned, A1 lost."])],
)
def test_a_sheet_does_not_name_points_that_an_earlier_release_guessed(
    client, assignment, marked, ticked, mark, told
):
    send(client, marked[0])
    output = Decision.objects.get().output
    del output["awarded"]
    Decision.objects.update(output=output, points=ticked)
    sheets = feedback_for(assignment, Level.HINT, with_drafts=False)
    [part] = [part for sheet in sheets for part in sheet.parts if part.mark]
    assert (part.mark.value, part.point_lines) == (mark, told)


def test_decisions_from_before_awards_keep_their_marks(transactional_db, client, marked, press):
    send(client, marked[0], comment="Seen")
    send(client, marked[0], **ticks(0, 1, 0))
    send(client, marked[1])

    def as_it_was(output):
        return {x: output[x] for x in output if x not in ("awarded", "earned_at", "scheme_hash")}

    for each in (*Decision.objects.all(), *Result.objects.all()):
        each.output = as_it_was(each.output)
        each.save()
    for each in Reversal.objects.exclude(decision=None):
        if each.decision:
            del each.decision["scheme"], each.decision["part_marks"]
            each.decision["output"] = as_it_was(each.decision["output"])
            each.save()
    call_command("migrate", "marking", "0011", verbosity=0)
    call_command("migrate", verbosity=0)
    Problem.objects.update(mark_points=["B3 x = 6"])
    assert list(map(earned, marked)) == [[0, 1, 0], [1, 1, 1]]
    press("undo"), press("undo")
    assert earned(marked[0]) == [1, 1, 0]
