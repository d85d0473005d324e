"""An accepted answer, or the mistake behind one, is offered and then remembered."""

import pytest
from django.urls import reverse
from lxml import html

import correction
from tests.helpers import run_jobs, standing
from tests.tutor.review.deciding import fresh, send
from tutor.assignments.models import Problem
from tutor.classes.models import Student
from tutor.marking.hand_in import WrittenSolution, hand_in
from tutor.marking.known_mistakes import KnownMistake, with_known_name
from tutor.marking.models import Rule
from tutor.marking.outcomes import Standing, outcome_of
from tutor.review.amending import Amendment
from tutor.review.remembering import copy_rules

ONE_ROOT = "(x - 7)(x + 2) = 0\nx = 7"


@pytest.fixture
def roots(submit):
    Problem.objects.filter(label="1").update(text="Solve x^2 - 5x = 14", answer="x = 7 or x = -2")
    found = submit(ONE_ROOT), submit(f"x^2 - 5x - 14 = 0\n{ONE_ROOT}", "Zoë")
    run_jobs()
    return found


def offers(page):
    return html.fromstring(page.text).xpath("//button[@data-key='l']/@formaction")


def remember(client, submission, **decision):
    [url] = offers(send(client, submission, **decision))
    assert not offers(client.post(url, follow=True))
    run_jobs()


def handed_in_to(teacher, problem):
    school_class = teacher.classes.create(name="10A")
    student = school_class.enrolments.create(student=Student.objects.create(name="Kim")).student
    assignment = school_class.assignments.create(paper=problem.paper)
    [submission] = hand_in(assignment, [WrittenSolution(student, problem, ONE_ROOT)])
    run_jobs()
    return submission


def test_an_accepted_answer_is_right_for_that_teachers_classes(client, roots, teacher, colleague):
    remember(client, roots[0], right="")
    later, anothers = (handed_in_to(each, roots[0].problem) for each in (teacher, colleague))
    assert list(map(standing, (roots[1], later))) == [Standing.CORRECT] * 2
    assert standing(anothers) is Standing.CORRECTED
    assert outcome_of(fresh(roots[0])).is_decided


def test_a_named_mistake_is_known_again_until_its_rule_is_deleted(client, assignment, roots):
    before = outcome_of(fresh(roots[1])).misconception
    remember(client, roots[0], misconception="Forgot the negative")
    assert outcome_of(fresh(roots[1])).misconception == "Forgot the negative"

    page = client.get(reverse("edit-problem", args=[assignment.pk, roots[0].problem_id]))
    [delete] = html.fromstring(page.text).xpath("//*[@id='remembered']//a/@href")
    client.post(delete)
    run_jobs()
    names = [outcome_of(fresh(each)).misconception for each in roots]
    assert names == ["Forgot the negative", before]


def test_a_copy_of_the_problem_has_the_rules(client, assignment, roots):
    remember(client, roots[0], right="")
    copy_rules(roots[0].problem, copy := assignment.paper.problems.get(label="2"))
    assert copy.rules.get().answer == "7"


@pytest.mark.parametrize("decision", [{}, {"misconception": "Copied from Zoe"}])
def test_nothing_is_offered_for_an_approval_or_with_a_students_name(client, roots, decision):
    assert not offers(send(client, roots[0], **decision))


def test_an_old_tab_remembers_nothing(client, roots):
    [url] = offers(send(client, roots[0], misconception="Rushing"))
    send(client, roots[0], misconception="Forgot the negative")
    client.post(url)
    assert not Rule.objects.exists()


def test_a_new_name_drops_an_explanation_that_gives_the_old_one():
    problem = correction.Problem("Solve 4(x + 3) = 2x + 20", answer="4")
    found = correction.correct(problem, ["x = 16"]).as_json()
    assert "likely mistake" in found["explanation"]
    by_rule = with_known_name(found, [KnownMistake(found["own_answer"], "Added 12", "")])
    by_hand = Amendment(misconception="Added 12").applied_to(found, ["x = 16"])
    assert (by_rule["explanation"], by_hand["explanation"]) == (None, None)
