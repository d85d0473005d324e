from datetime import timedelta
from io import StringIO

import pytest
from axes.models import AccessAttempt
from django.core.management import CommandError, call_command
from django.test import Client
from lxml import html

from tutor.accounts.models import Teacher

NEW = {"new_password1": "chalk and cheese", "new_password2": "chalk and cheese"}


def link_in(response):
    return html.fromstring(response.client.get(response.url).text).xpath(
        "string(//input[@readonly]/@value)"
    )


def follow(link):
    """What a new visitor sees after choosing a password there."""
    visitor = Client()
    page = visitor.get(link, follow=True)
    return visitor.post(page.request["PATH_INFO"], NEW, follow=True).text


def sign_in(password, address="127.0.0.1"):
    account = {"username": "mr-lund", "password": password}
    return Client(REMOTE_ADDR=address).post("/sign-in/", account).status_code


def test_an_invitation_works_once(client, administrator):
    link = link_in(client.post("/school/", {"username": "grace"}))
    assert "Start with a class" in follow(link)
    assert "no longer works" in follow(link)
    assert not Teacher.objects.get(username="grace").is_administrator


def test_a_username_cannot_be_invited_twice(client, administrator, colleague):
    assert "has this username already" in client.post("/school/", {"username": "Mr-Lund"}).text


def test_a_reset_ends_the_old_password_session_and_link(client, administrator, colleague):
    old, new = (link_in(client.post(f"/school/teachers/{colleague.pk}/reset/")) for _ in "12")
    assert colleague.client.get("/").status_code == 302
    assert sign_in("slate and sponge") == 200
    assert "no longer works" in follow(old)
    follow(new)
    assert sign_in("chalk and cheese") == 302


def test_five_wrong_passwords_lock_that_computer_out_for_a_while(colleague):
    assert [sign_in("guess") for _ in range(5)] == [200, 200, 200, 200, 429]
    assert sign_in("slate and sponge") == 429
    assert sign_in("slate and sponge", address="127.0.0.2") == 302
    assert "guess" not in str(list(AccessAttempt.objects.values()))


def test_a_lock_ends_with_time_or_with_a_reset(client, administrator, colleague, settings):
    for _ in range(5):
        sign_in("guess")
    follow(link_in(client.post(f"/school/teachers/{colleague.pk}/reset/")))
    assert sign_in("chalk and cheese") == 302

    assert [sign_in("guess") for _ in range(5)][-1] == 429
    settings.AXES_COOLOFF_TIME = timedelta(microseconds=1)
    assert sign_in("chalk and cheese") == 302


def test_a_teacher_changes_their_own_password(colleague):
    colleague.client.post("/password/", NEW | {"old_password": "slate and sponge"})
    assert (colleague.client.get("/").status_code, sign_in("chalk and cheese")) == (200, 302)


def test_a_leaver_is_shut_out_and_their_classes_passed_on(client, administrator, colleague):
    theirs = colleague.classes.create(name="7A")
    client.post(f"/school/teachers/{colleague.pk}/", {"heir": administrator.pk})
    assert colleague.client.get("/").status_code == 302
    assert client.get(theirs.get_absolute_url()).status_code == 200
    log = client.get("/school/log/").text
    assert "Shared the classes of mr-lund with ms-okafor" in log
    assert "Can sign in: no" in log


def test_an_administrator_cannot_demote_themselves(client, administrator):
    assert client.post(f"/school/teachers/{administrator.pk}/").status_code == 404


def test_a_teacher_is_promoted_from_the_command_line(colleague, transactional_db, settings):
    call_command("promote", "mr-lund", stdout=StringIO())
    assert colleague.client.get("/school/").status_code == 200
    with pytest.raises(CommandError, match="No teacher"):
        call_command("promote", "nobody")


def test_reloading_the_page_with_a_link_leaves_that_link_working(client, administrator, colleague):
    reset = client.post(f"/school/teachers/{colleague.pk}/reset/")
    copied, _ = link_in(reset), link_in(reset)
    assert "Start with a class" in follow(copied)
    assert "has chosen a password" in client.get(reset.url, follow=True).text


def test_reopening_an_account_does_not_revive_its_session(client, administrator, colleague):
    for account in ({}, {"is_active": "on"}):
        client.post(f"/school/teachers/{colleague.pk}/", account)
    assert (colleague.client.get("/").status_code, client.get("/").status_code) == (302, 200)


def test_a_username_is_known_in_any_case_and_without_its_accents(django_user_model):
    django_user_model.objects.create_user("Søren-Müller", password="slate and sponge")

    def status(username, password):
        return Client().post("/sign-in/", {"username": username, "password": password}).status_code

    assert status("soren-muller", "slate and sponge") == 302
    spellings = ["soren-muller", "SOREN-MULLER", "Soren-Muller", "søren-muller", "Søren-Müller"]
    assert [status(each, "guess") for each in spellings][-1] == 429
