"""Every route is walked as a student and as nobody, on both listeners."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import get_resolver, reverse

from tests.helpers import run_jobs
from tests.tutor.intake.making import photo
from tests.tutor.portal.pupil import WRONG, change
from tests.tutor.routes import PUBLIC, ROUTES
from tutor.pictures.adding import add_picture
from tutor.portal.serving import ONLY_STUDENTS, URLCONF
from tutor.review.amending import Amendment
from tutor.review.deciding import decide, read_again

SECRETS = ("Zoë", "Amara", "7771", "7772", "7773", "ms-okafor")
LISTENERS = {"teachers'": {}, "students'": {ONLY_STUDENTS: True}}


def addresses(route, urlconf=None, **known):
    names = list(route.pattern.converters)
    for pk in known.pop("keys", [1]):
        for kind in ("first", "retry", "fresh"):
            values = {name: known.get(name, kind if name == "kind" else pk) for name in names}
            yield reverse(route.name, urlconf, kwargs=values)


@pytest.fixture
def lesson(jose, zoe, opening, teacher):
    problem = opening.assignment.paper.problems.first()
    picture = add_picture(problem, photo(), "A triangle")
    opening.assignment.paper.problems.update(answer="x = 7771", reference="7772 = 7772")
    zoe.client.post(zoe.at("1", "photo/"), {"photo": SimpleUploadedFile("a.jpg", photo())})
    zoe.hand_in("x = 7773")
    jose.hand_in(WRONG)
    run_jobs()
    decide(read_again([zoe.work()]), teacher, Amendment("other"), comment="7773")
    keys = [picture.pk, zoe.work().scan.pages.get().pk]
    return {"short": opening.short_code, "problem": problem.pk, "keys": keys}


@pytest.mark.parametrize("listener", LISTENERS)
@pytest.mark.parametrize("is_student", [True, False])
def test_no_teachers_page_opens(listener, is_student, jose):
    visitor = jose.client if is_student else Client()
    for route in ROUTES:
        url = next(addresses(route))
        for reply in (x(url, **LISTENERS[listener]) for x in (visitor.get, visitor.post)):
            if LISTENERS[listener]:
                assert reply.status_code == 404 or reply.url == "/s/", url
            elif route.name not in PUBLIC:
                assert reply.url.startswith("/sign-in/"), url


def test_a_teachers_session_is_nothing_on_the_students_listener(client, assignment, opening):
    assert client.get(assignment.get_absolute_url(), **{ONLY_STUDENTS: True}).status_code == 404
    assert client.get(f"/s/{opening}/").url == f"/s/{opening}/in/"


@pytest.mark.parametrize("listener", LISTENERS)
@pytest.mark.parametrize("is_student", [True, False])
def test_no_students_route_has_a_classmates_work_or_a_key(
    listener, is_student, jose, lesson, opening
):
    visitor, said, pictures = jose.client if is_student else Client(), "", set()
    routes = [x for x in get_resolver(URLCONF).url_patterns if x.name != "leave"]
    for is_released in (False, True):
        change(
            opening, released_at=opening.assignment.school_class.created_at if is_released else None
        )
        for url in {url for route in routes for url in addresses(route, URLCONF, **lesson)}:
            for reply in (x(url, **LISTENERS[listener]) for x in (visitor.get, visitor.post)):
                assert reply.status_code < 500
                if reply["Content-Type"] == "image/jpeg":
                    pictures.add(url.split("/")[-3])
                else:
                    said += re.sub(r"\w{12,}", "", reply.text).replace(opening.short_code, "")
    said = re.sub(r'class="code">\w+', "", said)
    assert [secret for secret in SECRETS if secret in said] == []
    assert ("3x = 14" in said, "José" in said) == (is_student, is_student)
    assert pictures == ({"pictures"} if is_student else set())


def test_a_form_from_another_site_is_refused(jose):
    strict = Client(enforce_csrf_checks=True)
    strict.cookies = jose.client.cookies
    assert strict.post(f"{jose.url}hand-in/").status_code == 403


def test_markup_stays_text(jose, opening):
    markup = '"><script>alert(1)</script>'
    type(opening.assignment.paper).objects.update(title=markup)
    opening.assignment.paper.problems.update(text=markup)
    opening.assignment.school_class.current_students().update(name=markup)
    jose.write(markup)
    pages = [jose.client.get(url).text for url in ("/s/", jose.url, f"{jose.url}hand-in/")]
    assert [("<script>alert" in page, "&lt;script&gt;" in page) for page in pages] == [
        (False, True)
    ] * 3
