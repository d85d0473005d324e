import re
from itertools import product

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from lxml import html

from analytics.findings import Place, works_in
from analytics.urls import PAGES
from tests.analytics.known import STUDENTS, TODAY, charts_of, enrol, set_work, text_of
from tests.helpers import run_jobs
from tutor.assignments.models import Paper, Problem
from tutor.classes.models import Enrolment, SchoolClass, Student
from tutor.marking.models import Decision, Job, Referral, Result, Submission
from tutor.marking.outcomes import Standing, outcome_of


def every_page(dashboard, **filters):
    student = Student.objects.order_by("pk")[1].pk
    more = {"student/": {"student": student}, "projector/": {"stage": 2}}
    return {name: dashboard.open(name, **filters, **more.get(name, {})) for name in PAGES}


@pytest.mark.thorough
def test_names_can_be_hidden_on_every_page_and_in_every_csv(dashboard, today, client):
    for each in Submission.objects.exclude(text=""):
        each.steps[0] += f"  {each.student}"
        each.save()
    words = [word for name in STUDENTS for word in name.split()]
    assert "Shaw" in text_of(dashboard.open("solutions/"))
    for name, page in every_page(dashboard, names="hidden").items():
        files = page.xpath("//a[contains(@href, 'csv=')]/@href")
        texts = [client.get(dashboard.address + name + url).getvalue().decode() for url in files]
        texts.append(html.tostring(page, encoding="unicode"))
        assert not [x for x in words for text in texts if re.search(rf"\b{x}\b", text)], name
        onward = page.xpath("//main//a[contains(@href, '/dashboard/')]/@href")
        assert all("names=hidden" in url for url in onward), name
    for name in ("projector/", "starter/"):
        assert not set(words) & set(text_of(dashboard.open(name)).split())


def test_markup_and_formulas_stay_text(dashboard, today, teacher, override):
    markup = '=<b id="x">1</b>'
    teacher.classes.create(name="9C")
    override("Bob", "1", "logical", markup)
    Student.objects.update(name=markup)
    Enrolment.objects.filter(section="A").update(section=markup)
    Problem.objects.update(topic=markup)
    Paper.objects.update(title=markup)
    SchoolClass.objects.update(name=markup)
    for name, page in every_page(dashboard, assignment="all").items():
        assert not page.xpath("//b"), name
        assert "<b id" not in str(charts_of(page)), name
    assert dashboard.csv("kinds/", "by-topic")[0]["Topic"] == f"'{markup}"


def test_the_queries_do_not_grow_with_the_class(dashboard, today, school_class):
    def queries():
        with CaptureQueriesContext(connection) as made:
            every_page(dashboard, assignment="all")
        return len(made)

    set_work(school_class, "Again", 21, TODAY)
    run_jobs()
    before = queries()
    enrol(school_class)
    set_work(school_class, "More", 22, {problem: 2 * texts for problem, texts in TODAY.items()})
    run_jobs()
    assert queries() == before


def test_an_empty_class_is_told_what_to_do(client, school_class):
    for page in ("", "problems/", "kinds/", "students/", "trends/", "compare/", "solutions/"):
        assert (
            "Make an assignment" in client.get(f"/classes/{school_class.pk}/dashboard/{page}").text
        )


def test_what_is_not_this_teachers_is_not_found(dashboard, today, client, django_user_model):
    enrol(theirs := django_user_model.objects.create_user("another").classes.create(name="10A"))
    assignment = set_work(theirs, "Theirs", 1, TODAY)
    for page, filters in [
        ("", {"assignment": assignment.pk}),
        ("compare/", {"beside": theirs.pk}),
        ("student/", {"student": theirs.current_students()[0].pk}),
        ("kinds/", {"csv": "nothing"}),
    ]:
        assert client.get(dashboard.address + page, filters).status_code == 404


def test_a_filter_that_cannot_be_read_is_named(dashboard, today):
    page = dashboard.open("solutions/", since="last week", topic="\0", student="9" * 30, page="x")
    assert "not applied: since, topic" in text_of(page)


PLACES = {
    Standing.CORRECT: Place.RIGHT,
    Standing.FOLLOWS: Place.FOLLOWS,
    Standing.UNSURE: Place.UNSURE,
    Standing.CORRECTED: Place.MISTAKEN,
    Standing.FLAGGED: Place.UNKNOWN,
    Standing.BLANK: Place.BLANK,
    Standing.WAITING: Place.PENDING,
    Standing.YOURS: Place.PENDING,
}


def test_the_dashboards_agree_with_the_markbook_on_what_stands(assignment):
    found = [
        None,
        {"status": "correct"},
        {"status": "unsure"},
        {"status": "flagged"},
        {"status": "corrected", "follow_through": True},
        {"status": "corrected", "error_type": "units"},
    ]
    keys = {"problem": Problem.objects.first(), "student": Student.objects.first(), "counts": False}
    for result, referral, decision, job, presence in product(
        found, [None, {}, found[-1]], [*found, {}], (False, True), ("answered", "blank")
    ):
        work = assignment.submissions.create(presence=presence, **keys)
        if result:
            stored = Result.objects.create(submission=work, output={}, basis="proved", **result)
            if referral is not None:
                Referral.objects.create(result=stored, basis="likely", **referral)
        if decision is not None:
            Decision.objects.create(submission=work, **decision)
        if job:
            Job.objects.create(submission=work)
    related = Submission.objects.select_related("problem", "job", "decision", "result__referral")
    outcomes = {each.pk: outcome_of(each) for each in related}
    for work in works_in(Submission.objects.all()):
        outcome = outcomes[work.pk]
        assert work.finding.place == PLACES[outcome.standing]
        assert any(x.is_likely for x in work.finding.mistakes) == (
            outcome.is_likely_mistake and bool(outcome.error_type)
        )
