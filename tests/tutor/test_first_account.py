import pytest
from django.core.management import call_command
from django.db import IntegrityError

from tutor.accounts.models import Teacher

pytestmark = pytest.mark.django_db

ACCOUNT = {"username": "ada", "password1": "chalk and cheese", "password2": "chalk and cheese"}


def test_the_first_visitor_is_asked_to_make_an_account(client):
    assert client.get("/", follow=True).redirect_chain[-1][0] == "/welcome/"


def test_making_the_account_signs_the_teacher_in(client):
    assert "Try a sample class" in client.post("/welcome/", ACCOUNT, follow=True).text


def test_a_weak_password_is_refused_and_the_username_kept(client):
    page = client.post("/welcome/", ACCOUNT | {"password1": "abc", "password2": "abc"}).text
    assert "too short" in page
    assert 'value="ada"' in page
    assert not Teacher.objects.exists()


def test_nobody_can_make_a_second_account(client):
    Teacher.objects.create_user("grace")
    assert client.post("/welcome/", ACCOUNT).url == "/sign-in/"
    assert Teacher.objects.count() == 1


def test_another_teacher_is_added_from_the_command_line(client, school_class, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", "chalk and cheese")
    call_command("createsuperuser", interactive=False, username="grace")
    client.logout()
    account = {"username": "grace", "password": "chalk and cheese"}
    assert "Start with a class" in client.post("/sign-in/", account, follow=True).text


def test_two_racing_visitors_cannot_both_be_first():
    Teacher.objects.create_user("grace", is_first=True)
    with pytest.raises(IntegrityError):
        Teacher.objects.create_user("ada", is_first=True)


def test_a_polling_page_reloads_when_its_session_has_ended(client):
    assert client.get("/sign-in/", headers={"HX-Request": "true"})["HX-Refresh"] == "true"
