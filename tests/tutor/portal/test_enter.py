"""Codes, and who they let in."""

import logging
import math
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tests.tutor.portal.pupil import RIGHT, Pupil
from tutor import sharing
from tutor.classes import students
from tutor.portal import models
from tutor.portal.models import Code, Opening, Visit


def guess(code, client=None):
    return (client or Client()).post("/s/in/", {"code": code})


def is_in(pupil):
    return pupil.client.get("/s/").status_code == 200


def later(seconds):
    for visit in Visit.objects.all():
        visit.ends_at -= timedelta(seconds=seconds)
        visit.save()


def test_a_code_has_over_fifty_bits():
    assert len(models.new_code()) * math.log2(len(set(models.ALPHABET))) > 50


def test_a_code_is_taken_however_it_is_typed(opening):
    pupil = Pupil(opening, "José")
    typed = {"code": f" {pupil.code.printed.lower().replace('-', ' ')}"}
    reply = pupil.client.post("/s/in/", typed | {"short": opening.short_code.lower()})
    assert reply.url == pupil.url
    assert "José" in pupil.sees()


def test_the_link_shows_nothing_and_leads_back_to_its_assignment(opening):
    pupil = Pupil(opening, "José")
    door = pupil.client.get(pupil.url, follow=True)
    assert [x for x in ("José", "9B", "Homework", "Solve") if x in door.text] == []
    assert (
        pupil.client.post(door.request["PATH_INFO"], {"code": pupil.code.secret}).url == pupil.url
    )


def test_the_link_of_another_class_is_explained(opening, teacher):
    other = teacher.classes.create(name="9C").assignments.create(paper=opening.assignment.paper)
    link = f"/s/{Opening.objects.create(assignment=other, takes_work=True)}/"
    pupil = Pupil(opening, "José")
    assert "not for that class" in pupil.client.post(f"{link}in/", {"code": pupil.code.secret}).text
    assert pupil.enter().client.get(link).status_code == 404


def test_guessing_is_throttled_and_the_class_is_not_locked_out(opening, caplog):
    caplog.set_level(logging.DEBUG)
    target, classmate = Pupil(opening, "José"), Pupil(opening, "Zoë")
    guesses = [guess(target.code.secret[:4] + letter * 8).status_code for letter in "ABCDEF"]
    assert guesses == [400] * 5 + [429]
    assert guess(target.code.secret).status_code == 429

    prankster = Client()
    prankster.get("/s/in/")
    assert [guess(letter * 12, prankster).status_code for letter in "ABCDEFGHJKM"][-2:] == [
        400,
        429,
    ]
    assert is_in(classmate.enter())
    assert [x for x in (target, classmate) if x.code.secret[:4] in caplog.text] == []


def test_a_code_is_in_no_address_cookie_or_page(jose):
    replies = [jose.client.get(url) for url in ("/s/", jose.url, f"{jose.url}hand-in/")]
    said = "".join(x.text for x in replies) + str(jose.client.cookies)
    assert jose.code.secret not in said.replace("-", "")
    assert all(x["Referrer-Policy"] == "same-origin" for x in replies)
    assert all("no-store" in x["Cache-Control"] for x in replies)


def test_replacing_a_code_signs_its_owner_out_and_keeps_their_draft(jose, zoe, client, opening):
    jose.write(RIGHT)
    url = f"/enrolments/{jose.code.enrolment_id}/code/replace/"
    seen = {"seen": client.get(url).context["seen"]}
    client.post(url, seen)
    new = Pupil(opening, "José")
    client.post(url, seen)  # Sent twice, it must not void the slip that has just been printed.
    assert (is_in(jose), is_in(zoe), guess(jose.code.secret).status_code) == (False, True, 400)
    assert "3x = 18" in new.enter().sees()


@pytest.mark.parametrize("how", ["taken off", "closed"])
def test_losing_a_teacher_offers_to_replace_every_code(
    how, jose, client, school_class, administrator, colleague
):
    page, url = school_class.get_absolute_url(), f"/classes/{school_class.pk}/codes/replace/"
    sharing.set_teachers(school_class, [administrator, colleague])
    assert "Replace them all" not in client.get(page).text
    if how == "closed":
        client.post(f"/school/teachers/{colleague.pk}/", {})
    else:
        sharing.set_teachers(school_class, [administrator])
    assert "Replace them all" in client.get(page).text
    old = set(Code.objects.values_list("secret", flat=True))
    client.post(url, {"seen": client.get(url).context["seen"]})
    assert Code.objects.exclude(secret__in=old).count() == Code.objects.count() == 3
    assert "Replace them all" not in client.get(page).text


@pytest.mark.parametrize("is_shared", [False, True])
def test_a_code_moves_with_its_student_unless_that_lets_in_another_teacher(
    is_shared, jose, teacher, colleague, school_class
):
    school_class.teachers.add(*[colleague] * is_shared)
    students.move(jose.code.enrolment, teacher.classes.create(name="9C"))
    assert is_in(jose) != is_shared
    assert jose.client.get(jose.url).status_code != 200


def test_leaving_a_shared_device_signs_out_but_reloading_does_not(jose):
    first, second = (jose.look().body.get("data-page") for _ in range(2))
    jose.client.post("/s/leaving/", {"page": first})
    later(60)
    assert jose.write("3x").status_code == 200
    jose.client.post("/s/leaving/", {"page": second})
    last = {"text": "3x = 18", "base": 1, "version": 2, "writer": jose.writer}
    assert jose.client.post(jose.at("1", "first/save/?closing"), last).status_code == 200
    later(5)
    assert not is_in(jose)


def test_their_own_device_stays_signed_in(opening, jose):
    own = Pupil(opening, "José").enter(own="on")
    own.client.post("/s/leaving/", {"page": own.look().body.get("data-page")})
    later(3600)
    assert (is_in(own), is_in(jose)) == (True, False)
    own.client.post("/s/out/")
    assert not Visit.objects.filter(ends_at__gt=timezone.now()).exists()


def test_an_old_tab_cannot_write_as_whoever_signed_in_next(jose, zoe):
    change = {"text": "mine", "base": 0, "version": 1, "writer": jose.writer}
    whose = {"X-Student": str(jose.code.enrolment_id)}
    assert zoe.client.post(zoe.at("1", "first/save/"), change, headers=whose).status_code == 401
    assert not zoe.student.drafts.exists()
