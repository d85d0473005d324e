import pytest
from django.urls import reverse

from analytics.charts import stacked_bars
from analytics.counts import by_problem, by_student
from correction import ErrorType, Result, Status
from tests.helpers import store
from tutor.classes.models import Student
from tutor.marking.markbook import markbook_for
from tutor.marking.models import Decision, Submission

SLIP, RULE = ErrorType.COMPUTATIONAL, ErrorType.FORMULA_MISUSE


@pytest.fixture
def marked(assignment, submit):
    for student, problem, text, status, error_type in [
        ("José", "1", "first try", Status.CORRECTED, SLIP),
        ("José", "1", "second try", Status.CORRECTED, RULE),
        ("Zoë", "1", "work", Status.CORRECT, None),
        ("Amara", "1", "work", Status.UNSURE, None),
        ("José", "2", "work", Status.FLAGGED, None),
        ("Zoë", "2", "work", Status.CORRECTED, SLIP),
    ]:
        store(submit(text, student, problem), Result(status=status, error_type=error_type))
    submit("", "Amara", "2")
    return assignment


def figures(breakdown):
    return [(count.label, count.judged, count.mistakes) for count in breakdown.counts]


def test_mistakes_are_counted_by_problem(marked):
    assert figures(by_problem(markbook_for(marked))) == [
        ("Problem 1", 2, {RULE: 1}),
        ("Problem 2", 2, {None: 1, SLIP: 1}),
    ]


def test_mistakes_are_counted_by_student(marked):
    assert figures(by_student(markbook_for(marked))) == [
        ("José Muñoz", 2, {RULE: 1, None: 1}),
        ("Zoë O'Neill", 2, {SLIP: 1}),
        ("Amara Okafor-Reyes", 0, {}),
    ]


def test_a_decision_replaces_the_engines_result(marked):
    Decision.objects.create(submission=Submission.objects.get(text="second try"), status="correct")
    assert figures(by_problem(markbook_for(marked)))[0] == ("Problem 1", 2, {})


def test_namesakes_have_a_bar_each_and_markup_stays_text(marked):
    Student.objects.update(name="<b>Sam</b>")
    figure = stacked_bars(by_student(markbook_for(marked)))
    assert len(set(figure["data"][0]["y"])) == 3
    assert figure["layout"]["yaxis"]["ticktext"][0].startswith("&lt;b&gt;Sam")


def test_the_queries_do_not_grow_with_the_class(client, teacher, django_assert_max_num_queries):
    client.post("/sample/")
    with django_assert_max_num_queries(12):
        client.get(reverse("dashboard", args=[teacher.classes.get().pk]))


def test_an_empty_dashboard_says_what_to_do(client, school_class):
    assert "Make an assignment" in client.get(reverse("dashboard", args=[school_class.pk])).text


def test_an_assignment_of_another_class_is_not_found(client, teacher, marked):
    url = reverse("dashboard", args=[teacher.classes.create(name="10A").pk])
    assert client.get(url, {"assignment": marked.pk}).status_code == 404
