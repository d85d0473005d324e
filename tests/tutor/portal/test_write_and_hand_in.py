from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from tests.helpers import run_jobs
from tests.tutor.intake.making import photo
from tests.tutor.portal.pupil import RIGHT, WRONG, Pupil, change
from tutor.marking.evidence import evidence_for
from tutor.pictures.adding import add_picture
from tutor.portal import photos
from tutor.scans.models import Scan

HOUR = timedelta(hours=1)


def attach(pupil, content=None):
    file = SimpleUploadedFile("work.jpg", content or photo())
    return pupil.client.post(pupil.at("1", "photo/"), {"photo": file})


def for_one(client, pupil, action):
    url = f"/assignments/{pupil.assignment.pk}/online/one/?do={action}"
    client.post(url, {"student": pupil.student.pk})


def register(client, assignment):
    entries = client.get(f"/assignments/{assignment.pk}/online/").context["register"].entries
    return {x.student.name.split()[0]: x.stage + " late" * x.is_late for x in entries}


def test_each_line_is_read_back_the_same_whatever_the_key(jose):
    text = "y = 1/2x\n\n5m + 750g\nx = 3 + * 2\n<script>alert(1)</script>"
    read = jose.write(text).json()["read"]
    assert (r"\frac{1}{2}" in read, "Could not be read" in read) == (True, True)
    assert "<script" not in read
    jose.assignment.paper.problems.update(answer="5 m, 2 kg, £3", reference="5m + 750g = 1:2")
    assert jose.write(text).json()["read"] == read


def test_handing_in_gives_a_receipt_and_is_done_once(jose, zoe, client, assignment):
    zoe.write("3x")
    assert [jose.hand_in(WRONG).status_code for _ in range(2)] == [200, 200]
    assert f"Your receipt is {jose.student.receipts.get().number}" in jose.sees()
    assert [(x.text, x.presence) for x in assignment.submissions.order_by("problem")] == [
        (WRONG, "answered"),
        ("", "blank"),
    ]
    assert evidence_for(jose.work()).is_confirmed
    assert jose.write(RIGHT).status_code == 409
    stages = {"José": "Handed in", "Zoë": "Started", "Amara": "Not started"}
    assert register(client, assignment) == stages


def test_a_second_device_has_the_draft_and_overwrites_nothing_unasked(jose, opening):
    jose.write("3x - 6 = 12")
    phone = Pupil(opening, "José").enter()
    assert "3x - 6 = 12" in phone.sees()
    phone.write(RIGHT)
    assert jose.write("3x - 6 = 12\nx = 1").json()["other"] == RIGHT
    assert jose.student.drafts.get().text == RIGHT


def test_a_lost_reply_is_no_clash_and_a_late_save_undoes_nothing(jose):
    def save(text, version):
        change = {"text": text, "base": 0, "version": version, "writer": jose.writer}
        return jose.client.post(jose.at("1", "first/save/"), change).json()

    assert ["other" in save(text, n) for text, n in (("3", 1), ("3x =", 3))] == [False, False]
    save("3x", 2)
    assert jose.student.drafts.get().text == "3x ="


def test_only_what_the_student_saw_is_handed_in(jose):
    jose.write(RIGHT)
    seen = jose.client.get(f"{jose.url}hand-in/").context["seen"]
    jose.write(WRONG)
    assert jose.client.post(f"{jose.url}hand-in/", {"seen": seen}).status_code == 409
    assert not jose.student.submissions.exists()


def test_nothing_is_shown_or_taken_before_it_opens(jose, opening):
    change(opening, opens_at=timezone.now() + HOUR, is_practice=True)
    assert ("This opens on" in jose.sees(), "Solve" in jose.sees()) == (True, False)
    assert jose.client.get(jose.at("1")).status_code == 404
    assert (jose.write(RIGHT).status_code, jose.hand_in().status_code) == (409, 409)


def test_late_work_is_marked_late_until_the_deadline_is_moved(jose, opening, client, assignment):
    change(opening, due_at=timezone.now() - HOUR)
    jose.hand_in(RIGHT)
    assert "Handed in late" in jose.sees()
    assert register(client, assignment)["José"] == "Handed in late"
    assert ">Late<" in client.get(assignment.get_absolute_url()).text
    change(opening, due_at=timezone.now() + HOUR)
    assert ">Late<" not in client.get(assignment.get_absolute_url()).text


def test_once_it_closes_the_teacher_can_take_a_draft_in(jose, opening, client, assignment):
    jose.write(RIGHT)
    change(opening, due_at=timezone.now(), takes_late_work=False)
    assert jose.hand_in().status_code == 409
    for_one(client, jose, "collect")
    assert (jose.work().text, register(client, assignment)["José"]) == (RIGHT, "Handed in")


def test_reopening_for_one_student_replaces_only_what_they_change(jose, zoe, opening, client):
    jose.hand_in(WRONG, "x > -3")
    second = jose.work("2")
    change(opening, takes_work=False)
    for_one(client, jose, "reopen")
    assert "3x = 14" in jose.sees()
    assert zoe.write(RIGHT).status_code == 409
    jose.hand_in(RIGHT)
    assert (jose.work().text, jose.work("2"), jose.student.submissions.count()) == (
        RIGHT,
        second,
        3,
    )
    assert jose.write(WRONG).status_code == 409


def test_reopening_can_be_taken_back(jose, client, assignment):
    jose.hand_in(WRONG)
    for action in ("reopen", "reopen", "close"):
        for_one(client, jose, action)
    assert (jose.write(RIGHT).status_code, jose.work().text) == (409, WRONG)
    assert not jose.student.drafts.exists()


@pytest.mark.parametrize("action", ["reopen", "collect"])
def test_a_draft_outlives_being_closed_again(jose, client, action):
    jose.hand_in(WRONG, "x > -3")
    for_one(client, jose, "reopen")
    jose.look()
    jose.write(RIGHT)
    for each in ("close", action):
        for_one(client, jose, each)
    jose.hand_in()
    assert (jose.work().text, jose.work("2").text) == (RIGHT, "x > -3")


def test_imported_work_is_not_replaced_by_handing_in_the_rest(jose, submit):
    imported = submit(WRONG)
    jose.write("x > -3", "2")
    jose.hand_in()
    assert (jose.work(), jose.work("2").text) == (imported, "x > -3")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1" * 501, "A line can have 500"),
        ("x\n" * 61, "can have 60 lines"),
        ("1 + " * 2000, "5,000 characters"),
        ("1" * 10**6, "far too long"),
    ],
    ids=["line", "lines", "characters", "request"],
)
def test_oversized_text_is_refused_and_the_draft_is_kept(jose, text, said):
    jose.write(RIGHT)
    reply = jose.write(text)
    assert (reply.status_code, said in reply.text) == (413, True)
    assert jose.student.drafts.get().text == RIGHT


def test_saving_too_fast_is_refused_for_that_student_alone(jose, zoe, monkeypatch):
    monkeypatch.setattr("tutor.portal.student_views.SAVES._most", 3)
    replies = [jose.write(f"x = {n}") for n in range(4)]
    assert [x.status_code for x in replies] == [200, 200, 200, 429]
    assert "Try again in a minute" in replies[-1].text
    assert (jose.student.drafts.get().text, zoe.write("x").status_code) == ("x = 2", 200)


def test_a_bad_photo_is_refused_and_the_draft_is_kept(jose):
    jose.write(RIGHT)
    attach(jose)
    kept = jose.student.drafts.get().photo
    large, damaged = attach(jose, bytes(photos.MOST_BYTES + 2**20)), attach(jose, b"no picture")
    assert (large.status_code, "up to 12 MB" in large.text) == (413, True)
    assert (damaged.status_code, "damaged" in damaged.text) == (400, True)
    assert list(jose.student.drafts.values_list("text", "photo")) == [(RIGHT, kept.pk)]


def test_a_photo_is_the_students_own_until_it_is_handed_in(jose, client):
    attach(jose)
    attach(jose)
    page = Scan.objects.get().pages.get()
    assert client.get(page.get_absolute_url()).status_code == 404
    jose.hand_in()
    assert page.get_absolute_url() in client.get(jose.work().get_absolute_url()).text
    assert client.get(page.get_absolute_url()).status_code == 200


@pytest.mark.parametrize("then", ["keeps", "removes"])
def test_a_transcript_counts_once_confirmed_and_is_never_proved(jose, zoe, opening, then):
    change(opening, is_practice=True)
    for pupil in (jose, zoe):
        attach(pupil)
    Scan.objects.update(state="done", draft=RIGHT)
    for action in ("use", "use", *["remove"] * (then == "removes")):
        jose.client.post(jose.at("1", "photo/"), {"do": action})
    for pupil in (jose, zoe):
        pupil.hand_in()
    run_jobs()
    result = jose.work().result
    assert (jose.work().text, result.status, result.basis) == (RIGHT, "correct", "likely")
    assert "Right." not in jose.sees()
    assert zoe.work().text == ""


def test_two_tabs_of_the_teachers_page_overwrite_nothing(client, assignment):
    url = f"/assignments/{assignment.pk}/online/"
    form = client.get(url).context["handing_in"]
    sent = {"do": "open", "seen": form.seen, "shown": form.shown}
    assert client.post(url, sent | {"due_at": "2030-01-02T09:00"}).status_code == 302
    assert "changed elsewhere" in client.post(url, sent | {"is_practice": "on"}).text
    backwards = {"do": "open", "opens_at": "2030-01-03T09:00", "due_at": "2030-01-02T09:00"}
    assert "due after it opens" in client.post(url, backwards).text
    assignment.opening.refresh_from_db()
    assert (assignment.opening.due_at.day, assignment.opening.is_practice) == (2, False)


def test_a_problem_with_an_impossible_number_is_not_found(jose):
    assert jose.client.get(f"{jose.url}{10**30}/").status_code == 404


def test_what_is_to_be_read_from_a_diagram_is_not_spelt_out(jose, assignment):
    assignment.paper.problems.filter(label="1").update(image_facts="The tallest bar is Tuesday")
    assert "Tuesday" in jose.client.get(jose.at("1")).text
    add_picture(assignment.paper.problems.get(label="1"), photo(), "A bar chart")
    assert "Tuesday" not in jose.client.get(jose.at("1")).text


def test_a_student_learns_of_problems_that_change_while_they_write(jose, assignment):
    jose.write(RIGHT)
    save = jose.at("2", "first/save/")
    assignment.paper.problems.filter(label="2").delete()
    assignment.paper.problems.update(text="Now factorise it")
    sent = {"base": 0, "version": 1, "writer": jose.writer}
    reply = jose.client.post(save, sent, headers={"X-Student": str(jose.code.enrolment_id)})
    assert "Reload the page" in reply.text
    assert "Now factorise it" in jose.client.get(f"{jose.url}hand-in/").text


def test_work_that_came_on_paper_is_not_still_to_do(jose, submit):
    submit(WRONG)
    assert "To do" in jose.client.get("/s/").text
    submit("x > -3", problem="2")
    assert "Handed in" in jose.client.get("/s/").text


@pytest.mark.parametrize(("typed", "then"), [("x = 6", "x = 6"), ("3x = 60", "3x = 60\nx = 6")])
def test_a_transcript_can_be_used_whatever_was_typed(jose, typed, then):
    jose.write(typed)
    attach(jose)
    Scan.objects.update(state="done", draft="x = 6")
    jose.client.post(jose.at("1", "photo/"), {"do": "use"})
    assert (jose.student.drafts.get().text, "Use these lines" in jose.sees()) == (then, False)
