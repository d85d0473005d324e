"""Each error page speaks to a teacher, and leads back to their classes."""

import pytest
from django.test import Client

from tests.helpers import run_jobs
from tutor.marking.models import Result


@pytest.fixture
def browser(teacher):
    """Unlike the usual client, it needs a form's token and is shown the page for an exception."""
    browser = Client(enforce_csrf_checks=True, raise_request_exception=False)
    browser.force_login(teacher)
    return browser


def assert_page(response, status, heading):
    assert response.status_code == status
    assert f"<h1>{heading}</h1>" in response.text
    assert "Go to your classes" in response.text


def test_a_paste_that_is_too_large(client, teacher, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 100
    assert_page(client.post("/classes/new/", {"name": "x" * 101}), 400, "That could not be read")


def test_a_form_that_has_expired(browser):
    assert_page(browser.post("/classes/new/", {"name": "9B"}), 403, "That form had expired")


def test_a_record_that_has_gone(browser):
    assert_page(browser.get("/solutions/1/"), 404, "Page not found")


def test_a_fault_in_stepmend(browser, submit):
    submission = submit("x = 6")
    run_jobs()
    Result.objects.update(status="damaged")
    assert_page(browser.get(submission.get_absolute_url()), 500, "Something went wrong")
