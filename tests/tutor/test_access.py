"""Every route is walked, as nobody and as another teacher. A new one fails until it is placed."""

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse

from tests.tutor.intake.making import photo
from tests.tutor.routes import PUBLIC, ROUTES
from tutor.marking.models import Submission
from tutor.pictures.adding import add_picture

FOR_ANY_TEACHER = {"home", "new-class", "try-sample", "change-password", "status"}
FOR_ADMINISTRATORS = [route for route in ROUTES if str(route.pattern).startswith("school/")]
OF_A_CLASS = [
    route
    for route in ROUTES
    if route.name not in PUBLIC | FOR_ANY_TEACHER and route not in FOR_ADMINISTRATORS
]


def names(route):
    return route.name


@pytest.fixture
def scanned_page(assignment):
    return assignment.scans.create().pages.create(image=ContentFile(photo(), "page.jpg"))


@pytest.fixture
def address(assignment, submit, scanned_page, django_user_model):
    submission = submit("x = 6")
    layout = assignment.layouts.create(page_count=1)
    records = {
        "blanks": layout.blanks.create(number=1, image=ContentFile(photo(), "blank.jpg")),
        "leftovers": assignment.leftovers.create(image=ContentFile(photo(), "left.jpg")),
        "cutouts": scanned_page.cutouts.create(problem=submission.problem),
        "imports": assignment.school_class.imports.create(),
        "scans": scanned_page.scan,
        "pages": scanned_page,
        "pictures": add_picture(submission.problem, photo(), "A triangle"),
        "classes": assignment.school_class,
        "enrolments": assignment.school_class.enrolments.first(),
        "assignments": assignment,
        "solutions": submission,
        "school/students": submission.student,
        "school/teachers": django_user_model.objects.create_user("colleague"),
    }

    def address(route):
        if not route.pattern.converters:
            return reverse(route.name)
        keys = [records[str(route.pattern).split("/<")[0]].pk, submission.problem_id]
        return reverse(route.name, args=keys[: len(route.pattern.converters)])

    return address


@pytest.mark.parametrize("route", OF_A_CLASS, ids=names)
def test_a_class_opens_to_its_teachers_and_not_even_to_an_administrator(
    route, address, client, school_class, django_user_model
):
    url, another = address(route), django_user_model.objects.create_superuser("another")
    another.is_administrator = True
    another.save()
    client.force_login(another)
    assert client.get(url).status_code in (404, 405)
    assert client.post(url).status_code == 404
    assert Submission.objects.exists()

    school_class.teachers.add(another)
    assert client.get(url).status_code in (200, 302, 405)


@pytest.mark.parametrize("route", FOR_ADMINISTRATORS, ids=names)
def test_the_schools_pages_open_only_to_an_administrator(route, address, client, teacher):
    url = address(route)
    assert (client.get(url).status_code, client.post(url).status_code) == (404, 404)
    teacher.is_administrator = True
    teacher.save()
    assert client.get(url).status_code in (200, 405)


def test_a_stranger_is_sent_to_sign_in_from_everywhere(address, client):
    client.logout()
    for url in (address(route) for route in ROUTES if route.name not in PUBLIC):
        assert client.get(url).url.startswith("/sign-in/")
        assert client.post(url).url.startswith("/sign-in/")


def test_an_upload_has_no_address_but_its_guarded_one(scanned_page, client):
    assert client.get(scanned_page.get_absolute_url()).getvalue() == photo()
    for folder in ("", "files/", "media/", "static/", "static/files/"):
        assert client.get(f"/{folder}{scanned_page.image.name}").status_code == 404


def test_pages_for_any_teacher_show_nothing_of_anothers_class(client, submit, django_user_model):
    submit("x = 6")
    assert "9B" in client.get("/").text
    client.force_login(django_user_model.objects.create_user("another"))
    for name in FOR_ANY_TEACHER:
        page = client.get(reverse(name)).text
        assert [x for x in (">9B", "José", "Homework") if x in page] == []


def test_no_page_runs_a_script_but_our_own(address, client, teacher):
    teacher.is_administrator = True
    teacher.save()
    for route in (each for each in ROUTES if each.name != "set-password"):
        policy = client.get(address(route))["Content-Security-Policy"]
        assert "default-src 'self'" in policy
        assert "script-src" not in policy
        assert "unsafe" not in policy or route.name.startswith("dashboard")


def test_markup_stays_text_on_every_page(address, client, teacher, assignment):
    markup = "<script>alert(1)</script>"
    type(teacher).objects.filter(pk=teacher.pk).update(is_administrator=True, username=markup)
    teacher.classes.update(name=markup)
    teacher.entries.create(action=markup, school_class=assignment.school_class)
    teacher.entries.create(action=markup)
    type(assignment.paper).objects.update(title=markup)
    assignment.paper.problems.update(text=markup, answer=markup, topic=markup)
    assignment.school_class.current_students().update(name=markup, email=markup)
    assignment.submissions.update(text=markup, steps=[markup])
    assignment.scans.update(name=markup, draft=markup)
    pages = (client.get(address(each)) for each in ROUTES if each.name != "set-password")
    texts = [page.text for page in pages if not page.streaming and "text" in page["Content-Type"]]
    assert not any(markup in text for text in texts)
    assert sum("&lt;script&gt;alert(1)" in text for text in texts) > len(OF_A_CLASS) / 2
