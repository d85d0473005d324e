"""Every route is walked, so a new one is covered without anyone remembering to."""

import pytest
from django.core.files.base import ContentFile
from django.urls import get_resolver, reverse

from tutor.marking.models import Submission

ROUTES = [route for included in get_resolver().url_patterns for route in included.url_patterns]
WITH_RECORDS = [route for route in ROUTES if route.pattern.converters]
PRIVATE = [route for route in ROUTES if route.name not in ("welcome", "sign-in", "sign-out")]


def names(route):
    return route.name


@pytest.fixture
def address(assignment, submit):
    submission = submit("x = 6")
    scan = assignment.scans.create()
    records = {
        "imports": assignment.school_class.imports.create(),
        "scans": scan,
        "pages": scan.pages.create(image=ContentFile(b"picture", "page.jpg")),
        "classes": assignment.school_class,
        "enrolments": assignment.school_class.enrolments.first(),
        "assignments": assignment,
        "solutions": submission,
    }

    def address(route):
        if not route.pattern.converters:
            return reverse(route.name)
        keys = [records[str(route.pattern).split("/")[0]].pk, submission.problem_id]
        return reverse(route.name, args=keys[: len(route.pattern.converters)])

    return address


@pytest.mark.parametrize("route", WITH_RECORDS, ids=names)
def test_a_record_opens_for_its_teacher_and_no_other(route, address, client, django_user_model):
    url = address(route)
    assert client.get(url).status_code in (200, 302, 405)

    client.force_login(django_user_model.objects.create_superuser("another"))
    assert client.get(url).status_code in (404, 405)
    assert client.post(url).status_code == 404
    assert Submission.objects.exists()


@pytest.mark.parametrize("route", PRIVATE, ids=names)
def test_a_stranger_is_sent_to_sign_in(route, address, client):
    client.logout()
    assert client.post(address(route)).url.startswith("/sign-in/")


def test_the_home_page_lists_only_a_teachers_own_classes(client, school_class, django_user_model):
    assert school_class.get_absolute_url() in client.get("/").text
    client.force_login(django_user_model.objects.create_user("another"))
    assert school_class.get_absolute_url() not in client.get("/").text


def test_pages_load_nothing_from_elsewhere(client, teacher):
    policy = client.get("/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
