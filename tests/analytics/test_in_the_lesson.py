"""What goes before the class."""

from django.urls import reverse

from tests.analytics.known import BRACKET, ONE_TERM, set_work, text_of
from tests.helpers import run_jobs
from tutor.classes.models import Enrolment

BRACKETS = {"mistake": "partial-distribution"}


def test_a_deleted_students_name_is_still_hidden_in_a_classmates_work(
    dashboard, school_class, client
):
    signed = f"worked with cat TULL and bob\n{ONE_TERM}"
    set_work(school_class, "Today", 20, {BRACKET: [signed, None, None, None, None]})
    run_jobs()
    client.post(
        reverse("delete-student", args=[Enrolment.objects.get(student__name="Cat Tull").pk])
    )
    for page, filters in (("projector/", {}), ("projector/", {"stage": 2}), ("starter/", {})):
        assert "worked with ••• •••• and •••" in text_of(dashboard.open(page, **filters))


def test_the_teacher_sees_the_fresh_question_first_and_can_change_it(dashboard, today, client):
    def slide():
        return text_of(dashboard.open("projector/", stage=4, assignment=today.pk, **BRACKETS))

    url = dashboard.open("").xpath("//section/div/@hx-get")[0]
    offered = dashboard.open(url).xpath("string(//textarea)").strip()
    assert offered in slide()
    assert offered != BRACKET[0]

    own = {"text": "Solve 5(y - 1) = 20", "answer": "y = 4"}
    assert "gets another answer" in client.post(url, own).text
    assert "gets another answer" not in client.post(url, own | {"answer": "y = 5"}).text
    assert "Solve 5(y - 1) = 20 Answer: y = 5" in slide()
    assert own["text"] in text_of(dashboard.open("starter/"))
    today.paper.problems.filter(label="1").update(label="1a")
    set_work(today.school_class, "Later", 25, {BRACKET: [ONE_TERM] * 5})
    run_jobs()
    assert own["text"] in text_of(dashboard.open("starter/", assignment="all"))
    client.post(url, {"reset": ""})
    assert offered in slide()


def test_dates_chosen_on_trends_apply_on_the_other_tabs(dashboard, today, school_class):
    set_work(school_class, "Earlier", 2, {BRACKET: [ONE_TERM] * 5})
    run_jobs()
    trends = dashboard.open("trends/", until="2026-10-10", assignment=today.pk)
    [reteach] = trends.xpath("//nav//a[.='Reteach']/@href")
    assert "0 of 5 right" in text_of(dashboard.open(reteach))
    one = dashboard.open("", until="2026-10-10", assignment=today.pk)
    assert not one.xpath("//nav//a[contains(@href, 'until')]")
