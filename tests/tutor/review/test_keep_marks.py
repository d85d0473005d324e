"""What is in the boxes is what is saved, and nothing else replaces it."""

import pytest
from django.urls import reverse
from lxml import html

from tests.helpers import run_jobs, standing
from tests.tutor.review.deciding import form_on, fresh, given, send, ticks
from tutor.assignments.models import Problem
from tutor.marking.outcomes import Standing


def undo_on(client, page):
    buttons = html.fromstring(page.text).xpath("//button[@data-key='u']/@formaction")
    return [client.post(url, follow=True).text for url in buttons]


@pytest.mark.parametrize(
    "change",
    [
        {"correction": "x - 2 = 4\nx = 6"},
        {"misconception": "Rushing"},
        {"first_wrong": "1"},
        {"finding": "units"},
    ],
)
def test_a_given_mark_outlasts_any_change_to_the_finding(client, work, change):
    send(client, work[0], marks="2.5", comment="Nearly.")
    send(client, work[0], **change)
    assert fresh(work[0]).decision.is_override
    assert given(work[0]) == ("2.5", "Nearly.")


def test_ticked_points_outlast_it_too(client, work):
    Problem.objects.update(mark_points=["M1 expands", "M1 collects", "A1 x = 6"])
    send(client, work[0], **ticks(0, 1, 1))
    send(client, work[0], misconception="Rushing")
    assert (fresh(work[0]).decision.points, given(work[0])[0]) == ([1, 2], "2")


def test_a_group_splits_where_its_marks_differ(client, work, desk):
    Problem.objects.update(marks=5)
    other = given(work[1])
    assert given(work[0]) != other
    send(client, desk(work[0]), marks="3")
    assert given(work[1]) == other


@pytest.mark.parametrize("is_at_desk", [False, True])
def test_a_second_tab_wipes_nothing_and_loses_nothing(client, work, desk, is_at_desk):
    url = desk(work[0]) if is_at_desk else work[0].get_absolute_url()
    action, old_tab = form_on(client, url)
    send(client, work[0], marks="2", comment="First")
    refused = client.post(action, old_tab | {"misconception": "Rushing"}, follow=True)
    assert "Not saved" in refused.text
    assert given(work[0]) == ("2", "First")

    again = dict(html.fromstring(refused.text).get_element_by_id("decision").form_values())
    client.post(work[0].get_absolute_url(), again)
    assert (given(work[0]), fresh(work[0]).decision.misconception) == (("2", "First"), "Rushing")


def test_an_old_tab_cannot_withdraw_a_newer_mark(client, work):
    send(client, work[0])
    page = html.fromstring(client.get(work[0].get_absolute_url()).text)
    send(client, work[0], marks="2")
    [withdraw] = page.xpath("//button[starts-with(., 'Withdraw')]/@formaction")
    assert "Nothing was withdrawn" in client.post(withdraw, follow=True).text
    assert given(work[0])[0] == "2"


def test_a_withdrawn_decisions_comment_goes_with_the_next_approval(client, work, press):
    send(client, work[0], comment="See me")
    client.post(reverse("reopen", args=[work[0].pk]))
    press("approve-proved")
    assert [given(each)[1] for each in work[:2]] == ["See me", ""]


def test_fixing_a_typing_error_keeps_a_given_mark_and_shows_the_new_result(client, work):
    send(client, work[0], marks="2", comment="Nearly.")
    client.post(reverse("edit-text", args=[work[0].pk]), {"text": "3x = 18\nx = 6"})
    run_jobs()
    assert given(work[0]) == ("2", "Nearly.")
    assert "Take the new result" in client.get(work[0].get_absolute_url()).text


def test_a_refused_edit_says_so_above_the_work(client, work):
    send(client, work[0])
    top, _, rest = send(client, work[0], correction="x = 7").text.partition("<article")
    assert "does not pass the checks" in top.partition("Not saved")[2]
    assert "Approved" not in rest


@pytest.mark.parametrize(
    ("meant", "verdict", "mark"),
    [
        ("mark", Standing.FLAGGED, "0"),
        ("verdict", Standing.CORRECT, "3"),
        ("both", Standing.CORRECT, "0"),
    ],
)
def test_a_mark_that_contradicts_the_verdict_is_asked_about(client, work, meant, verdict, mark):
    assert "Which do you mean?" in send(client, work[2], marks="0").text
    send(client, work[2], marks="0", meant=meant)
    assert (standing(work[2]), given(work[2])[0]) == (verdict, mark)


def test_so_is_an_old_mark_on_work_that_is_now_called_right(client, work):
    send(client, work[0], marks="1")
    assert "Which do you mean?" in send(client, work[0], right="").text
    assert (standing(work[0]), given(work[0])[0]) == (Standing.CORRECTED, "1")


def test_undo_on_a_students_page_is_of_that_student_alone(client, work, desk):
    send(client, desk(work[0]), comment="Both")
    send(client, work[2], comment="Later")
    assert undo_on(client, client.get(work[3].get_absolute_url())) == []
    undo_on(client, client.get(work[1].get_absolute_url()))
    assert [given(each)[1] for each in work[:3]] == ["Both", None, "Later"]


def test_undo_pressed_twice_on_one_page_takes_back_one_action(client, work, desk):
    for each in work[:2]:
        send(client, each, comment="Seen")
    page = client.get(desk(work[2]))
    undo_on(client, page)
    assert "nothing to undo" in undo_on(client, page)[0]
    assert [given(each)[1] for each in work[:2]] == ["Seen", None]


def test_a_typed_name_outlasts_another_type(client, work):
    send(client, work[0], misconception="Rushing")
    send(client, work[0], finding="computational")
    assert fresh(work[0]).decision.misconception == "Rushing"


@pytest.mark.parametrize("both", [{"marks": "0", "right": ""}, {"marks": "3", "finding": "units"}])
def test_a_contradiction_made_in_one_go_is_asked_about_too(client, work, both):
    assert "Which do you mean?" in send(client, work[0], **both).text


def test_work_that_is_retyped_and_put_back_gets_its_mended_solution_again(client, work):
    send(client, work[0], marks="2")
    for text in ("x = 5", work[0].text):
        client.post(reverse("edit-text", args=[work[0].pk]), {"text": text})
        run_jobs()
    send(client, work[0])
    assert (standing(work[0]), given(work[0])[0]) == (Standing.CORRECTED, "2")
